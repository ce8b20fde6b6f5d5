// One query a line. Each must be answered, and alike, by both stores on the tiny wordnet.
MATCH (:Synset {id: 'puppy.n.01'})-[:HYPERNYM*]->(a) RETURN a.id, count(*)
MATCH (:Synset {id: 'puppy.n.01'})-[:HYPERNYM*]-(a) RETURN count(*), count(DISTINCT a)
MATCH (a:Synset {id: 'dog.n.01'})-[:HYPERNYM]-(b)-[:HYPERNYM]-(c) RETURN count(*)
MATCH (a)<-[r:HYPERNYM*2..3]-(b:Synset {id: 'dog.n.01'}) RETURN r
MATCH (s:Synset {id: 'dog.n.01'}) RETURN s.name, s.type, s.label, s.title, s['type'], s.absent IS NULL, s {.name, .id}
MATCH (s:Synset) WHERE s.name IS NOT NULL OR s.type = 'Synset' RETURN count(s)
MATCH (s:Synset {name: 'dog.n.01'}) RETURN s
MATCH (w:Word {id: 'dog'})-[r]->() RETURN keys(w), properties(w), w {.*, n: 1}, keys(r), properties(r), r.type, r.id, size(keys(w)) LIMIT 1
MATCH (s:Synset {id: 'dog.n.01'}) UNWIND keys(s) AS key RETURN key, s[key]
MATCH (n) RETURN n
MATCH ()-[r]->() RETURN r, startNode(r), endNode(r).id
RETURN log(0), log(-1), log10(0), sqrt(-1), 1.0 / 0, -1 / 0.0, 0.0 / 0, 1.5 % 0, -7 / 2, -7 % 2, -2 ^ 2, 2 ^ 3 ^ 2, e(), 0x10, 1_000, .5, 1e3, Infinity
RETURN round(2.5), round(-2.5), round(1.005, 2), round(-1.25, 1), round(-2.5, 0), round(7, 2), round(1.5, null)
UNWIND ['nan', 'infinity', 'Infinity', '3d', ' 1', '007', '1.7', 'x'] AS w RETURN toFloat(w), toInteger(trim(w)), toBoolean(w)
RETURN [1] + null, [1] || [2], 'a' + 1.5, 1 + 'a', [1, 2, 3][null..1], [1, 2, 3][-2..], reverse('[1,2]'), 1 < 2 < 3, 'a\.b', '\u00e9\n\\', "'"
RETURN 'é' =~ '\\w', 'a1 ' =~ '[\\w]\\d\\s', 'abc' =~ 'b', 'ABC' =~ '(?i)abc', 'ab' =~ 'a' + '.'
MATCH (d:Synset {id: 'dog.n.01'}) RETURN [d IN [{id: 1}] | d.id], [x IN [d] WHERE x:Synset | x.id], d:Word|Synset, d {d, n: 1}.n
MATCH (a:Synset {id: 'dog.n.01'})-->(b {pos: a.pos}) RETURN b.id
MATCH (a:Synset WHERE a.depth > 5)<-->(b:Synset) RETURN a.id, b.id
UNWIND [1, 1.0, 2.5, null] AS x RETURN x, count(*)
MATCH (s:Synset) RETURN count(DISTINCT coalesce(s.ic, 0))
UNWIND [1, 2, 3, 4] AS x RETURN percentileCont(x, 0.3), percentileDisc(x, 0.5), stDev(x), stDevP(x), avg(x), sum(x * 1.0), sum(DISTINCT x / 2)
UNWIND [1] AS x RETURN stDev(x), {n: count(*), all: collect(x)}, CASE WHEN count(*) > 0 THEN [y IN collect(x) | y + 1] END
UNWIND [] AS x RETURN sum(x), avg(x), min(x), collect(x), count(*)
WITH 1 AS b, 2 AS a RETURN *, a + b
RETURN 1 AS a, 2 AS b UNION RETURN 2 AS b, 1 AS a
UNWIND [3, 1, 2] AS x WITH -x AS y ORDER BY x LIMIT 2 WHERE x > 1 RETURN y
UNWIND [3, 1, 2] AS x WITH -x AS x ORDER BY x LIMIT 1 RETURN x
MATCH (s:Synset) WITH s.pos AS pos, count(*) AS n ORDER BY count(*) DESC, s.pos LIMIT 1 + 1 RETURN collect(pos)
MATCH (s:Synset) WITH s ORDER BY s.depth DESC, s.id RETURN collect(s.id)[..9]
MATCH (s:Synset) WITH s ORDER BY s.id DESC WITH s.pos AS pos, collect(s.id) AS ids RETURN pos, ids
MATCH (s:Synset)<-[:HYPERNYM]-(h) RETURN s, s.depth + count(h), count(h) * 1.0 / s.depth
MATCH (s:Synset) WITH DISTINCT s ORDER BY s.ic, s.id LIMIT 3 RETURN s.id
MATCH (s:Synset) WHERE EXISTS { MATCH (s)-[:PART_MERONYM]->(p) WHERE p.depth > 1 RETURN p } RETURN s.id, COUNT { (s)<--() } + 1
MATCH (s:Synset {id: 'dog.n.01'}) CALL (s) { MATCH (s)-[:CAUSE]->(b) WITH count(*) AS n RETURN n, s.id AS id } RETURN n, id
MATCH (s:Synset {id: 'dog.n.01'}) CALL { MATCH (s:Word) RETURN count(s) AS n } RETURN s.id, n
MATCH (s:Synset) CALL (s) { MATCH (s)<-[:HYPERNYM]-(h) RETURN h ORDER BY h.id LIMIT 1 } RETURN s.id, h
MATCH p = shortestPath((:Synset {id: 'puppy.n.01'})-[:HYPERNYM*]-(:Synset {id: 'meat.n.01'})) RETURN p
MATCH (a:Synset {id: 'dog.n.01'}), (b:Synset {id: 'cat.n.01'}), p = allShortestPaths((a)-[*]-(b)) RETURN p
MATCH (a:Synset {id: 'dog.n.01'}), (b:Word) MATCH p = shortestPath((a)-[*..4]-(b)) RETURN b.id, length(p)
MATCH (a:Synset {id: 'dog.n.01'}) MATCH p = shortestPath((a)-[:HYPERNYM*]->(b:Synset)) WHERE b.depth < 3 RETURN b.id, length(p)
MATCH (a:Synset {id: 'dog.n.01'})-[r:HYPERNYM]->() MATCH (x)-[r]-(y) RETURN x.id, y.id
MATCH (a:Synset) WHERE a.id IN ['dog.n.01', 'dog.n.01', 'cat.n.01'] OR a.offset = '00000100-n' RETURN a.id
UNWIND ['dog', 'dog', null, 'absent'] AS id OPTIONAL MATCH (w:Word {id: id}) RETURN id, w
MATCH (a:Synset {id: 'dog.n.01'}) WITH {node: a} AS m WITH m.node AS b MATCH (b)-[:HYPERNYM]->(c) RETURN c.id
MATCH (a:Synset {id: 'dog.n.01'}) WITH a, a AS b MATCH (a)-[:HYPERNYM]->(c)<-[:HYPERNYM]-(d) WHERE d <> b RETURN d.id
MATCH (a:Synset {id: 'dog.n.01'})-[r:PART_MERONYM]->() WITH endNode(r) AS b MATCH (b)<-[:PART_MERONYM]-(c) RETURN c
MATCH (set:Word {id: 'run'}) /* CREATE */ RETURN set.id AS `de``lete`, {create: 'LOAD CSV; //'}.create,  1  +  1;
match (`a b`:Word) where `a b`.id starts with 'do' return `a b`, TOUPPER(`a b`.id)
MATCH (s:Word) WITH collect(s) AS words UNWIND words AS w RETURN w {.*, n: 1}, count(*), trim(' ' + w.id)
MATCH (a:Synset {id: 'dog.n.01'}) RETURN COUNT { p = (a)-[*..2]-() WHERE length(p) = 2 }, EXISTS { p = (a)-[:CAUSE]->() }
MATCH (s:Synset {id: 'dog.n.01'}) RETURN [x IN [s] WHERE (x)-->() | x.id], any(x IN [s] WHERE NOT (x)-->())
UNWIND [1, 2] AS n RETURN DISTINCT [i IN range(1, n) WHERE i > 1 | [j IN [k IN range(1, i) | k] | i * j]], [x IN null | x]
UNWIND [1, 2, 7] AS x RETURN percentileCont(x, 0.5), percentileCont(x, 0.75), percentileCont(x, 1), percentileCont(x * 1.0, 0.5)
MATCH p = SHORTEST 1 (a:Synset {id: 'dog.n.01'})-[:HYPERNYM]-+(b) RETURN b.id, length(p)
MATCH p = ALL SHORTEST (a:Synset {id: 'dog.n.01'})-[r:HYPERNYM]-+(a) RETURN p, r
MATCH p = SHORTEST 1 (a:Synset {id: 'run.v.01'})-->+(b) RETURN b.id, length(p)
MATCH p = SHORTEST 5 (:Word {id: 'wolf'})-[:HAS_SENSE|IN_SYNSET|HYPERNYM]-+(:Word {id: 'cat'}) RETURN length(p)
MATCH p = SHORTEST 1 (:Word {id: 'dog'})-->()-->()-[:HYPERNYM]-+()<--()<--(:Word {id: 'cat'}) RETURN length(p)
MATCH p = SHORTEST 2 GROUPS (:Synset {id: 'puppy.n.01'}) ((a)-[:HYPERNYM]-(b) WHERE b.id <> 'pet.n.01')+ (:Synset {id: 'decal.n.01'}) RETURN [n IN b | n.id]
MATCH (a:Synset), (b:Synset), p = allShortestPaths((a)-[r:HYPERNYM*]-(b)) WHERE a.id = 'dog.n.01' AND b.id = 'cat.n.01' AND length(p) > 2 RETURN p, r
MATCH (a:Synset {id: 'dog.n.01'}), (b:Synset {pos: 'v'}) OPTIONAL MATCH p = shortestPath((a)-[*..6]-(b)) WHERE b.depth > 1 RETURN b.id, length(p)
MATCH (a:Synset {id: 'dog.n.01'}), (b:Synset {id: 'cat.n.01'}) RETURN size(allShortestPaths((a)-[*]-(b))), shortestPath((a)-[:CAUSE*]-(b))
MATCH (s:Synset) OPTIONAL MATCH (s) ((a)-[r:HYPERNYM]->(b)){5} (t) RETURN s.id, a, r, t
MATCH ((a:Sense)-[:IN_SYNSET]->(s)<-[:IN_SYNSET]-(b)){1,2} RETURN a, s, b
MATCH (:Synset {id: 'puppy.n.01'}) ((a)-[:HYPERNYM]->(b))+ ((c)<-[:HYPERNYM]-(d)){1,2} (e {id: 'wolf.n.01'}) RETURN a, b, c, d
MATCH (e) ((a)-[r:HYPERNYM]->(b))+ (:Synset {id: 'canine.n.01'}) RETURN e, a, r
MATCH (s) ((a)-[:VERB_GROUP]->()-[:VERB_GROUP]->(a))+ RETURN s, a
MATCH (s:Synset) WHERE EXISTS { (s) ((a)-[:HYPERNYM]->(b WHERE b.depth > 3)){2} } RETURN s.id
MATCH (s:Synset) ((a)-[:HYPERNYM]->(b))+ (t) WHERE COUNT { UNWIND b AS x RETURN DISTINCT x.depth } > 5 RETURN s.id, t.id
MATCH (a:Synset)-[:HYPERNYM]->(x), (b:Synset)-[:HYPERNYM]->(y) WHERE a.id = b.id RETURN a.id, x.id, y.id
MATCH (i:Inflection), (:Word {id: i.form})-->(s) RETURN *
MATCH (i:Inflection) OPTIONAL MATCH (w:Word)-->(s) WHERE w.id IN i.bases AND s.count > 2 RETURN i.id, w, s.id
MATCH (i:Inflection) OPTIONAL MATCH (s:Sense) WHERE s.lemma = i.form RETURN i.id, s {.*}
MATCH (i:Inflection) WHERE NOT EXISTS { MATCH (w:Word) WHERE w.id = i.form } RETURN i.id
UNWIND ['007', '7', 'DOG', null, 'nan', 'A', 'a'] AS x MATCH (n), (s:Sense) WHERE n.id = x AND s.lemma = x RETURN x, n, s.id
MATCH (s:Synset) WITH s ORDER BY s.id DESC LIMIT 4 RETURN collect(COLLECT { MATCH (s)-->(t) RETURN t.absent LIMIT 1 }), collect(s.id)
MATCH (s:Synset)<--(x) RETURN s, count(x) + COUNT { MATCH (s)-->(t) RETURN DISTINCT t.pos } AS n ORDER BY COUNT { MATCH (s)--(t) RETURN DISTINCT t } DESC, s.id LIMIT 3
MATCH (s:Synset) WITH s.id AS id, s WHERE EXISTS { OPTIONAL MATCH (s)-->(t) WITH t WHERE t IS NULL } RETURN id
MATCH (s:Synset {id: 'dog.n.01'}) RETURN [n IN [s] | COLLECT { MATCH (n)-[:PART_MERONYM]->(t) RETURN t.id }], COUNT { RETURN 1 }, EXISTS { MATCH (s)-[:CAUSE]->(t) RETURN count(t) }
MATCH (s:Synset {pos: 'v'}) OPTIONAL MATCH (s)-[:CAUSE]->(t) RETURN s.id, t:!Word, t:%, t IS Synset, COLLECT { MATCH (t)--(u) RETURN u.id ORDER BY u.id }, COUNT { RETURN t }
MATCH (s:Synset {pos: 'v'}) OPTIONAL CALL (s) { MATCH p = (s)-[r:CAUSE]->(e) RETURN e, r, p } OPTIONAL MATCH (e)-[:HYPERNYM]->(up) RETURN s.id, e, r, p, up, e {.*} AS m, keys(r)
MATCH ()-[r:!HYPERNYM&!IN_SYNSET&!HAS_SENSE]->(:!%) RETURN count(r)
UNWIND [-2.5, -0.25, 0.35, 1.5, 2.5, 3] AS x RETURN [round(x, 0, 'UP'), round(x, 1, 'DOWN'), round(x, 0, 'CEILING'), round(x, 1, 'FLOOR'), round(x, 0, 'HALF_UP'), round(x, 1, 'HALF_DOWN'), round(x, 0, 'HALF_EVEN'), round(x, 1, 'HALF_EVEN'), cot(x)], cot(0)
UNWIND ['[1]', 'dog', null, 2, {a: 1}, [[1], 2]] AS x UNWIND x AS y RETURN y
RETURN btrim('', 'x'), ltrim('xx', 'x'), rtrim('axx', ''), btrim(null, 'x'), btrim('a', null), trim(LEADING FROM ' a '), isEmpty({}), toBoolean(2), valueType([]), valueType([null, 1]), valueType([null])
RETURN null IS :: INTEGER, [] IS :: LIST<STRING>, [1, null] IS :: LIST<INTEGER>, 1 IS TYPED ANY NOT NULL, {} :: MAP, null IS NORMALIZED, 'é' IS NFD NORMALIZED, normalize('ﬁ', NFKC)
RETURN CASE null WHEN null THEN 1 ELSE 2 END, CASE 'dog' WHEN STARTS WITH 'd' THEN CASE 1 WHEN > 0 THEN 'a' END END, CASE 2 WHEN IS TYPED INTEGER THEN 1 END
CALL db.propertyKeys
CALL db.schema.nodeTypeProperties()
CALL db.schema.relTypeProperties() YIELD *
CALL db.schema.relTypeProperties() YIELD relType AS `a type`, mandatory WHERE NOT mandatory RETURN *
CALL db.schema.visualization() YIELD nodes, relationships UNWIND nodes + relationships AS x RETURN x
CALL db.labels() YIELD label CALL (label) { MATCH (n) WHERE label IN labels(n) RETURN count(n) AS n } RETURN label, n
MATCH (w:Word {id: 'dog'}) CALL db.propertyKeys() YIELD propertyKey AS key WHERE w[key] IS NOT NULL RETURN key
MATCH (n:Synset {id: 'entity.n.01'}) WHERE size(n.id) > 1 AND n.depth > 3 RETURN n.id
MATCH (n:Synset) WHERE n.id = 'entity.n.01' WITH n WHERE size(n.id) > 1 AND (n.pos = 'v' OR n.pos = 'a') RETURN n.id
MATCH (n:Synset {id: 'entity.n.01', pos: 'v'}) WHERE size(n.id) > 1 RETURN n.id
UNWIND ['v'] AS pos MATCH (n:Synset {id: 'entity.n.01', pos: pos}) WHERE size(n.id) > 1 RETURN n.id
MATCH (n:Synset {id: 'entity.n.01'}) WHERE size(n.id) > 1 AND n.depth IS NULL AND NOT n.depth < 3 RETURN n.id
MATCH (s:Synset) OPTIONAL MATCH (s)<--(x) WITH s, count(x) AS n CALL (s, n) { RETURN n + s.depth AS total } RETURN sum(total)
MATCH (n) WHERE NOT n:Sensegraph CALL (n) { RETURN properties(n) AS a, n {.*, id: 1, x: null} AS b, size(keys(n)) AS c, n['ty' + 'pe'] AS d } RETURN a, b, c, d
MATCH p = (:Word {id: 'cat'})-->()-->() RETURN COLLECT { UNWIND nodes(p) + [null] AS n RETURN [properties(n), n {.*}, size(keys(n))] }
UNWIND ['CAUSE', 'ABSENT'] AS type MATCH (:$('Synset'))-[:$(type)]->(b) RETURN *
MATCH (a:Word {id: 'dog'})-->(b:Sense)<--(c) USING SCAN b:Sense USING JOIN ON b RETURN count(c)
MATCH (a:Sense)-[r]->(x), (b:Sense)-[q]->(y) WHERE toUpper(a.lemma) = toUpper(b.lemma) AND a.count > 5 AND x.id <= y.id RETURN *
MATCH (a:Synset), (b:Synset)-[:HYPERNYM]->() WHERE a.depth + 1 = b.depth * 2 RETURN count(*), count(DISTINCT a)
MATCH (a:Synset), (b:Synset) WHERE a.depth + 0.0 = b.depth + 1 RETURN count(*)
UNWIND [1, 9] AS n OPTIONAL MATCH (a:Synset {pos: 'v'}), (b:Inflection) WHERE a.depth + n = size(b.form) RETURN n, a.id, b.id
MATCH (a:Synset) OPTIONAL MATCH (w:Word) WHERE w.id IN a.examples OR w.id IN a.lemmas RETURN a.id, w.id
MATCH (a:Synset), (w:Word) WHERE w.id IN a.phrases RETURN a.id, w.id
