// One query a line, for the tiny wordnet, after the kinds of example in Neo4j's Cypher manual.
// MATCH and OPTIONAL MATCH
MATCH (n) RETURN count(n)
MATCH (w:Word) RETURN w.id ORDER BY w.id LIMIT 5
MATCH (n:Word|Inflection) RETURN n.id
MATCH (n:!Synset) RETURN labels(n) AS label, count(n) AS total
MATCH (:Synset {id: 'dog.n.01'})--(n) RETURN n
MATCH (:Synset {id: 'dog.n.01'})-[r]->(n) RETURN type(r), n.id
MATCH (:Synset {id: 'dog.n.01'})-[:HYPERNYM|PART_MERONYM]->(n) RETURN n.id
MATCH (:Synset {id: 'dog.n.01'})-[r:!HYPERNYM]-(n) RETURN type(r), n.id
MATCH (w:Word {id: 'run'})-[:HAS_SENSE]->()-[:IN_SYNSET]->(s) RETURN s.id, s.definition
MATCH (a:Synset {id: 'dog.n.01'})-[:HYPERNYM]->(up), (b)-[:HYPERNYM]->(up) RETURN up.id, b.id
MATCH path = (:Word {id: 'cat'})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->() RETURN path
MATCH (s:Synset {pos: 'v'}) OPTIONAL MATCH (s)-[:ENTAILMENT]->(e) RETURN s.id, e.id
MATCH (s:Synset) OPTIONAL MATCH (s)<-[r:HYPERNYM]-() WITH s, r WHERE r IS NULL RETURN count(s)
MATCH (n:(Word|Sense)&!Inflection) RETURN count(*)
MATCH (n:%) RETURN count(*)
MATCH (n IS Synset WHERE n.depth = 2) RETURN n.id
// WHERE
MATCH (s:Synset) WHERE s.depth >= 3 AND (s.pos = 'v' OR s.ic > 4) RETURN s.id
MATCH (s:Synset) WHERE 2 < s.depth <= 4 XOR s.pos = 'v' RETURN s.id
MATCH (n) WHERE n:Sense AND NOT n.count = 0 RETURN n.lemma, n.count
MATCH (n) WHERE n:Word|Sense AND n.id STARTS WITH 'do' RETURN n.id
MATCH (w:Word) WHERE w.id ENDS WITH 'ine' OR w.id CONTAINS 'oo' RETURN w.id
MATCH (s:Synset) WHERE s.definition =~ '(?i).*MEAT.*' RETURN s.id
MATCH (s:Synset) WHERE s.depth IS NULL RETURN s.id
MATCH (s:Synset) WHERE NOT (s)-[:HYPERNYM]->() AND s.pos IN ['n', 'v'] RETURN s.id
WITH 'depth' AS field MATCH (s:Synset) WHERE s[field] > 5 RETURN s.id
MATCH (a:Synset WHERE a.id = 'dog.n.01')-[:HYPERNYM]->(b WHERE b.depth > 4) RETURN b.id
MATCH (i:Inflection), (w:Word) WHERE w.id = i.form RETURN count(*)
MATCH (i:Inflection), (w:Word) WHERE w.id IN i.bases RETURN i.form, w.id
MATCH (s:Synset) WHERE s.depth IS :: INTEGER NOT NULL RETURN count(s)
MATCH (a:Sense), (b:Sense) WHERE a.lemma = b.lemma AND a.id < b.id RETURN a.id, b.id
// RETURN, WITH, UNWIND, ORDER BY, SKIP, LIMIT, UNION
MATCH p = (a:Synset {id: 'puppy.n.01'})-[r]->(b) RETURN *
MATCH (s:Synset) RETURN DISTINCT s.pos AS `part of speech`
MATCH (s:Synset {id: 'cat.n.01'}) RETURN s.depth > 3, "text", [p = (s)-->() | length(p)]
MATCH (s:Synset)<-[:HYPERNYM]-(kind) WITH s, count(*) AS kinds WHERE kinds > 2 RETURN s.id, kinds
MATCH (s:Sense) WITH s ORDER BY s.count DESC, s.id LIMIT 3 RETURN collect(s.lemma)
MATCH (s:Synset) WITH *, size(s.lemmas) AS n WHERE n > 1 RETURN s.id, n
MATCH (s:Synset) RETURN s.id ORDER BY s.depth DESC, s.id SKIP 2 LIMIT 1 + 2
MATCH (w:Word) ORDER BY w.id LIMIT 3 RETURN w.id
MATCH (s:Synset) UNWIND s.lemmas AS lemma RETURN lemma, count(*) AS n ORDER BY n DESC, lemma LIMIT 5
WITH [[1, 2], [3], 4] AS nested UNWIND nested AS x UNWIND x AS y RETURN y
UNWIND ['dog', 'cat', 'unicorn'] AS word OPTIONAL MATCH (w:Word {id: word}) RETURN word, w IS NOT NULL AS known
MATCH (w:Word) RETURN w.id AS name UNION MATCH (i:Inflection) RETURN i.form AS name
MATCH (s:Synset) RETURN 'synsets' AS what, count(*) AS n UNION ALL MATCH (w:Word) RETURN 'words' AS what, count(*) AS n
// Variable-length and quantified patterns
MATCH (:Synset {id: 'puppy.n.01'})-[:HYPERNYM*1..3]->(up) RETURN DISTINCT up.id
MATCH p = (:Synset {id: 'dog.n.01'})-[:HYPERNYM*]->(top) WHERE NOT (top)-[:HYPERNYM]->() RETURN [n IN nodes(p) | n.id]
MATCH (:Synset {id: 'dog.n.01'})-[:HYPERNYM]->+(up) RETURN DISTINCT up.id
MATCH (:Synset {id: 'animal.n.01'})<-[:HYPERNYM]-{1,2}(kind) RETURN kind.id
MATCH (:Synset {id: 'einstein.n.01'})-[:HYPERNYM|INSTANCE_HYPERNYM]->*(up) RETURN up.id
MATCH (:Synset {id: 'puppy.n.01'})-[r:HYPERNYM]->{2,}(up) RETURN up.id, size(r)
MATCH (:Synset {id: 'puppy.n.01'}) ((:Synset)-[:HYPERNYM]->(:Synset)){1,3} (up) RETURN up.id
MATCH (:Synset {id: 'dog.n.01'}) ((low)-[:HYPERNYM]->(high))+ (:Synset {id: 'animal.n.01'}) RETURN [n IN low | n.id], [n IN high | n.id]
MATCH (:Synset {id: 'puppy.n.01'}) ((a)-[:HYPERNYM]->(b) WHERE a.depth = b.depth + 1)+ (up) RETURN up.id
MATCH (:Synset {id: 'dog.n.01'})-[r WHERE type(r) <> 'IN_SYNSET']->{1,2}(n) RETURN n.id
MATCH (:Word {id: 'dog'}) (()-[:HAS_SENSE]->()-[:IN_SYNSET]->()){1} (s) RETURN s.id
// Shortest paths
MATCH (a:Synset {id: 'wolf.n.01'}), (b:Synset {id: 'cat.n.01'}), p = shortestPath((a)-[:HYPERNYM*]-(b)) RETURN length(p)
MATCH p = allShortestPaths((:Synset {id: 'dog.n.01'})-[*]-(:Synset {id: 'cat.n.01'})) RETURN p
MATCH (a:Synset {id: 'dog.n.01'}), (b:Synset {id: 'cat.n.01'}), p = shortestPath((a)-[:HYPERNYM*]-(b)) WHERE none(n IN nodes(p) WHERE n.id = 'pet.n.01') RETURN length(p)
MATCH p = SHORTEST 1 (a:Synset)-[:HYPERNYM]-+(b:Synset) WHERE a.id = 'wolf.n.01' AND b.id = 'goose.n.01' RETURN length(p)
MATCH p = ALL SHORTEST (:Synset {id: 'dog.n.01'})--+(:Synset {id: 'cat.n.01'}) RETURN [n IN nodes(p) | n.id]
MATCH p = SHORTEST 2 (:Synset {id: 'dog.n.01'})-[:HYPERNYM]->+(:Synset {id: 'entity.n.01'}) RETURN length(p)
MATCH p = SHORTEST 2 GROUPS (:Synset {id: 'dog.n.01'})-[:HYPERNYM]-+(:Synset {id: 'cat.n.01'}) RETURN length(p)
MATCH ANY (:Synset {id: 'puppy.n.01'})-[:HYPERNYM]->+(up:Synset) RETURN up.id
MATCH p = ANY SHORTEST (:Synset {id: 'puppy.n.01'})-[:HYPERNYM]->+(up) RETURN up.id, length(p)
MATCH (a:Synset {id: 'dog.n.01'}), (b:Synset {id: 'goose.n.01'}) RETURN length(shortestPath((a)-[:HYPERNYM*]-(b))) AS steps
// Subqueries
MATCH (s:Synset) WHERE EXISTS { (s)-[:PART_MERONYM]->() } RETURN s.id
MATCH (w:Word) WHERE NOT EXISTS { MATCH (w)-[:HAS_SENSE]->(s) WHERE s.count > 0 } RETURN count(w)
MATCH (s:Synset) WHERE EXISTS { MATCH (s)-[:CAUSE]->() UNION MATCH (s)-[:ENTAILMENT]->() } RETURN s.id
MATCH (s:Synset) WHERE EXISTS { MATCH (s)<-[:HYPERNYM]-(k) WITH count(k) AS n WHERE n > 2 RETURN n } RETURN s.id
MATCH (w:Word) WHERE COUNT { (w)-[:HAS_SENSE]->() } > 1 RETURN w.id
MATCH (s:Synset {pos: 'v'}) RETURN s.id, COUNT { MATCH (s)<-[:HYPERNYM*]-(k) RETURN DISTINCT k } AS kinds
MATCH (s:Synset {pos: 'v'}) RETURN s.id, COLLECT { MATCH (s)<-[:IN_SYNSET]-(x) RETURN x.lemma ORDER BY x.lemma } AS words
MATCH (w:Word) WHERE 'v' IN COLLECT { MATCH (w)-->()-[:IN_SYNSET]->(s) RETURN s.pos } RETURN w.id
MATCH (w:Word) CALL (w) { MATCH (w)-[:HAS_SENSE]->(s) RETURN s ORDER BY s.count DESC, s.id LIMIT 1 } RETURN w.id, s.id
MATCH (s:Synset {pos: 'v'}) CALL { WITH s MATCH (s)<-[:HYPERNYM]-(k) RETURN count(k) AS kinds } RETURN s.id, kinds
CALL () { MATCH (s:Sense) RETURN s ORDER BY s.count DESC LIMIT 1 UNION MATCH (s:Sense) RETURN s ORDER BY s.id LIMIT 1 } RETURN s.lemma
MATCH (s:Synset {pos: 'v'}) OPTIONAL CALL (s) { MATCH (s)-[:CAUSE]->(e) RETURN e } RETURN s.id, e.id
// Expressions
MATCH (s:Synset) RETURN s.id, CASE s.pos WHEN 'n' THEN 'noun' WHEN 'a', 's' THEN 'adjective' ELSE 'other' END AS class
MATCH (s:Sense) RETURN CASE WHEN s.count > 10 THEN 'common' WHEN s.count > 0 THEN 'rare' END AS band, count(*)
MATCH (s:Synset) RETURN s.id, CASE s.depth WHEN IS NULL THEN 'none' WHEN < 3 THEN 'high' ELSE 'low' END AS place
MATCH (s:Synset {id: 'dog.n.01'}) RETURN s {.id, .definition, parents: COUNT { (s)-[:HYPERNYM]->() }}
MATCH (s:Sense {lemma: 'cat'}) RETURN s {.*, common: s.count > 10}
WITH {word: 'dog', counts: {noun: 42}} AS m RETURN m.counts.noun, m['word'], m {.*, extra: 1}
MATCH (s:Synset {id: 'puppy.n.01'}) RETURN [(s)-[:HYPERNYM]->(up) WHERE up:Synset | up.definition]
RETURN [x IN range(1, 10) WHERE x % 3 = 0 | x ^ 2], range(0, 9)[2..-2], [1, 2] + [3], 'a' || 'b'
UNWIND [1, 'one', 1.5, null] AS x RETURN x, x IS :: STRING, valueType(x)
// Aggregating functions
MATCH (s:Synset) RETURN s.pos, count(*), min(s.depth), max(s.depth), avg(s.depth), sum(size(s.lemmas))
MATCH (s:Sense) RETURN percentileCont(s.count, 0.5), percentileDisc(s.count, 0.9), stDev(s.count), count(DISTINCT s.lemma)
MATCH ()-[r]->() RETURN type(r) AS type, count(*) AS n ORDER BY n DESC, type
MATCH (s:Synset) WITH count(*) AS total MATCH (s:Synset) RETURN s.pos, total, round(100.0 * count(*) / total, 1) AS share
// Predicate, scalar and list functions
MATCH p = (:Synset {id: 'puppy.n.01'})-[:HYPERNYM*2]->() WHERE all(n IN nodes(p) WHERE n.depth > 4) RETURN p
MATCH (s:Synset) WHERE any(l IN s.lemmas WHERE l STARTS WITH 'd') AND isEmpty(s.examples) RETURN s.id
MATCH (s:Synset {pos: 'v'}) RETURN s.id, exists((s)-[:HYPERNYM]->()) AS has_parent
MATCH (a:Synset)-[:HYPERNYM]->()<-[:HYPERNYM]-(b) WHERE id(a) < id(b) RETURN count(*)
MATCH (s:Synset {id: 'dog.n.01'}) WITH id(s) AS n MATCH (t) WHERE id(t) = n RETURN t.id
MATCH (s:Synset {id: 'dog.n.01'}) WITH elementId(s) AS e MATCH (t) WHERE elementId(t) = e RETURN t.id
MATCH ()-[r:HYPERNYM]->() RETURN count(DISTINCT id(r)), count(DISTINCT elementId(r))
MATCH (s:Synset) RETURN s.id, coalesce(head(s.examples), s.definition), last(s.lemmas), nullIf(s.pos, 'n')
MATCH (s:Sense {lemma: 'cat'}) UNWIND keys(s) AS key RETURN key, s[key]
MATCH ()-[r:CAUSE]->() RETURN startNode(r).id, endNode(r).id, properties(r)
MATCH p = (:Synset {id: 'dog.n.01'})-[:HYPERNYM*3]->() RETURN reduce(total = 0, n IN nodes(p) | total + n.depth), tail(reverse([n IN nodes(p) | n.id]))
RETURN toInteger('42'), toFloat('1.5'), toBoolean('true'), toString(11.5), toInteger('dog')
RETURN toIntegerOrNull('x'), toFloatOrNull([1]), toStringOrNull(3), toBooleanOrNull(1.5)
RETURN toIntegerList(['1', 'b']), toStringList([1, true]), toFloatList([1, '2.5']), toBooleanList(['true', 0])
// String and mathematical functions
MATCH (s:Synset {id: 'hot_dog.n.01'}) RETURN toUpper(s.id), split(s.id, '.')[0], replace(s.id, '_', ' '), substring(s.id, 4, 3), left(s.id, 3)
MATCH (w:Word) RETURN w.id, char_length(w.id), character_length(w.id)
RETURN upper('dog'), lower('DOG'), btrim('  dog '), trim('  dog '), ltrim('xxdog', 'x')
RETURN trim(BOTH 'x' FROM 'xdogx'), split('a,b;c', [',', ';'])
MATCH (w:Word) WHERE w.id = reverse(w.id) RETURN w.id
RETURN normalize('dog') = 'dog', 'dog' IS NORMALIZED
RETURN abs(-2), ceil(0.1), floor(0.9), sign(-3), round(3.14159, 2), sqrt(16), log(e()), exp(0), pi()
RETURN round(2.45, 1, 'HALF_EVEN'), round(2.41, 1, 'CEILING'), cot(0.5), haversin(0.5)
// Dates and points
RETURN date('2006-12-01').year
RETURN point.distance(point({x: 0, y: 0}), point({x: 3, y: 4}))
// The schema, and plans
CALL db.labels()
CALL db.labels() YIELD label WHERE label STARTS WITH 'S' RETURN label ORDER BY label
CALL db.relationshipTypes() YIELD relationshipType AS type RETURN count(type)
CALL db.propertyKeys() YIELD propertyKey WHERE propertyKey STARTS WITH 'le' RETURN propertyKey
CALL db.schema.visualization()
CALL db.schema.nodeTypeProperties() YIELD nodeLabels, propertyName WHERE 'Sense' IN nodeLabels RETURN propertyName
EXPLAIN MATCH (s:Synset {id: 'dog.n.01'})-[:HYPERNYM]->(up) RETURN up.id
// Written after the rewriter was widened, to see how far the widening carries.
match (w:Word)-[:HAS_SENSE]->(s) with w, count(s) as senses order by senses desc, w.id limit 3 return w.id, senses;
MATCH (s:Synset) WHERE size([(s)<-[:HYPERNYM]-() | 1]) = 0 AND s.pos = 'n' RETURN count(*) AS leaves
MATCH (a:Word {id: 'wolf'})-->()-->(x), (b:Word {id: 'cat'})-->()-->(y) MATCH (x)-[:HYPERNYM]->+(c) MATCH (y)-[:HYPERNYM]->+(c) RETURN DISTINCT c.id, c.depth ORDER BY c.depth DESC, c.id LIMIT 1
MATCH p = (:Synset {id: 'puppy.n.01'})-[:HYPERNYM]->+(:Synset {id: 'entity.n.01'}) UNWIND range(0, length(p)) AS i RETURN i, nodes(p)[i].id
MATCH (s:Synset) RETURN s.depth / 2 * 2 AS band, count(*) AS n, toString(round(avg(s.ic), 2)) + ' bits' AS ic
MATCH (s:Synset {id: 'dog.n.01'}) RETURN COLLECT { MATCH (s)<-[:IN_SYNSET]-(x) RETURN x {.lemma, .count} ORDER BY x.count DESC } AS senses
MATCH (s:Synset {id: 'dog.n.01'}) CALL (s) { MATCH (s)-[:HYPERNYM]->(up) RETURN properties(up) AS parent } RETURN parent
MATCH (w:Word) WHERE w.id =~ '[a-c].*' AND NOT w.id CONTAINS ' ' RETURN left(w.id, 1) AS initial, count(*)
MATCH (n) RETURN DISTINCT labels(n), size(keys(n))
MATCH (a)-[r]->(b) RETURN labels(a)[0] AS source, type(r), labels(b)[0] AS target, count(*)
MATCH (a:Sense)-[:ANTONYM]-(b:Sense) WHERE elementId(a) < elementId(b) RETURN count(*)
MATCH (s:Synset) WITH s.pos AS pos, s ORDER BY s.id WITH pos, collect(s.id)[0..2] AS first RETURN pos, first
MATCH (s:Synset) WHERE s.lemmas[0] = 'dog' OR 'frank' IN s.lemmas RETURN s.id, s.lemmas[-1]
MATCH (w:Word), (s:Synset) WHERE s.definition CONTAINS w.id AND size(w.id) > 5 RETURN w.id, count(s)
MATCH (a:Word), (b:Word) WHERE toLower(a.id) = reverse(b.id) RETURN a.id, b.id
UNWIND [{a: 'dog.n.01', b: 'cat.n.01'}, {a: 'wolf.n.01', b: 'goose.n.01'}] AS pair MATCH p = SHORTEST 1 (:Synset {id: pair.a})-[:HYPERNYM]-+(:Synset {id: pair.b}) RETURN pair, 1.0 / (1 + length(p))
MATCH p = shortestPath((a:Word {id: 'puppy'})-[*..10]-(b:Word {id: 'wolf'})) RETURN [r IN relationships(p) | type(r)]
MATCH p = ALL SHORTEST PATHS (a:Synset WHERE a.id = 'cat.n.01')(()-[:HYPERNYM|PART_MERONYM]-(n:Synset WHERE n.depth > 2)){1,5}(b WHERE b.id = 'wolf.n.01') RETURN size(n)
MATCH (whole:Synset)-[:HYPERNYM]->*()-[:PART_MERONYM]->(part) WHERE whole.id = 'puppy.n.01' RETURN DISTINCT part.id
MATCH (s:Synset) WHERE COUNT { (s)-[:HYPERNYM]->() } >= 2 AND EXISTS { (s)<-[:IN_SYNSET]-(x WHERE x.count > 20) } RETURN s.id
MATCH (s:Synset) WHERE all(up IN [(s)-[:HYPERNYM]->(h) | h] WHERE up.depth < s.depth) RETURN count(s)
MATCH (s:Synset {pos: 'v'}) WITH collect(s) AS verbs UNWIND verbs AS a UNWIND verbs AS b WITH a, b WHERE a.id < b.id AND (a)--(b) RETURN a.id, b.id
MATCH (s:Sense) WITH sum(s.count) AS total, collect(s) AS senses UNWIND senses AS s WITH s, total WHERE s.count > 20 RETURN s.lemma, -log(toFloat(s.count) / total) / log(2) AS bits
MATCH (s:Sense) RETURN s.lemma, sum(CASE WHEN s.number = 1 THEN s.count ELSE 0 END) * 1.0 / (sum(s.count) + 1) AS dominance
MATCH (s:Synset) WHERE s.ic > 0 RETURN max(s.ic) - min(s.ic) AS spread, stDevP(s.ic), count(s.ic) = count(*)
MATCH (s:Synset {id: 'dog.n.01'}) RETURN reduce(text = '', l IN s.lemmas | text + CASE text WHEN '' THEN '' ELSE ', ' END + l)
MATCH (s:Synset) UNWIND split(toLower(s.definition), ' ') AS token WITH token, count(*) AS n WHERE n > 4 RETURN token, n
RETURN COUNT { (:Synset) } AS synsets, COUNT { ()-[:HYPERNYM]->() } AS links, EXISTS { (:Word {id: 'unicorn'}) } AS unicorn
CALL db.relationshipTypes() YIELD relationshipType CALL (relationshipType) { MATCH ()-[r]->() WHERE type(r) = relationshipType RETURN count(r) AS n } RETURN relationshipType, n
CALL db.labels() YIELD label MATCH (n:$(label)) RETURN label, count(n)
MATCH (s:Synset {id: 'dog.n.01'}) OPTIONAL MATCH (s)-[:HYPERNYM]->(up) OPTIONAL MATCH (s)<-[:HYPERNYM]-(down) RETURN s, count(DISTINCT up), collect(DISTINCT down.id)
MATCH (a:Synset {id: 'dog.n.01'})-[r]-(b) RETURN CASE WHEN startNode(r) = a THEN 'out' ELSE 'in' END AS direction, type(r), count(*)
MATCH (s:Synset) WHERE s.offset = '00000170-n' OR toInteger(left(s.offset, 8)) < 120 RETURN s.id
MATCH (s:Synset) WITH s ORDER BY rand() LIMIT 3 RETURN count(s)
MATCH (s:Synset) WITH {pos: s.pos, deep: s.depth > 3} AS kind, count(*) AS n RETURN kind, n
MATCH (s:Synset) WHERE NOT s:Word AND s.examples <> [] RETURN s.id AS id, size(s.examples[0]) AS length ORDER BY length OFFSET 1
MATCH (x:Sense)-[:DERIVATION]->(y), (x)-[:IN_SYNSET]->(a {pos: 'v'}), (y)-[:IN_SYNSET]->(b {pos: 'n'}) RETURN x.lemma + ' -> ' + y.lemma AS pair
MATCH (w:Word) USING INDEX w:Word(id) WHERE w.id = 'dog' RETURN w
WITH ['dog', 'cat', 'run'] AS words MATCH (w:Word WHERE w.id IN words)-[:HAS_SENSE]->(s) WITH w, max(s.count) AS top MATCH (w)-->(s {count: top})-->(c:Synset) RETURN w.id, c.id
MATCH (s:Synset {id: 'dog.n.01'}) RETURN s.id, timestamp() > 0 AS stamped
