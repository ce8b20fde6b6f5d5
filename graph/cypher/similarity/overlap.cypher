// A shared phrase of n words is worth n squared: 1 for each word, 2 for each longer n-gram in it
UNWIND source.phrases AS phrase
WITH phrase, id, gloss_group, count(*) AS times
WITH phrase, collect(CASE WHEN id IN $a THEN {id: id, times: times} END) AS in_a,
             collect(CASE WHEN id IN $b THEN {id: id, times: times} END) AS in_b
UNWIND in_a AS x
UNWIND in_b AS y
RETURN x.id AS a, y.id AS b,
       sum(CASE WHEN phrase CONTAINS ' ' THEN 2 ELSE 1 END
           * CASE WHEN x.times < y.times THEN x.times ELSE y.times END) AS lesk
