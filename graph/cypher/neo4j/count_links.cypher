MATCH (:Synset)-[link:%(type)s]->() WITH count(link) AS found RETURN '%(name)s' AS name, found
