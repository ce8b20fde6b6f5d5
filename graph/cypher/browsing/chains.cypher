// The chains of one length, walked from both ends and joined where they meet
UNWIND [true, false] AS from_a
WITH from_a, CASE WHEN from_a THEN $a ELSE $b END AS ids
UNWIND range(0, size(ids) - 1) AS rank
WITH from_a, rank, ids[rank] AS id
MATCH (here:Synset {id: id})
WITH from_a, rank, here, [here.id] AS half%(links)s
WITH DISTINCT from_a, rank, CASE WHEN from_a THEN half ELSE half[..%(from_b)d] END AS half
WITH last(half) AS middle, collect(CASE WHEN from_a THEN [rank, half] END) AS firsts,
     collect(CASE WHEN NOT from_a THEN [rank, half] END) AS seconds
WHERE size(firsts) > 0 AND size(seconds) > 0
UNWIND firsts AS first
UNWIND seconds AS second
WITH toInteger(first[0]) + toInteger(second[0]) AS rarity,
     [id IN first[1] | id] + tail(reverse(second[1])) AS chain
WHERE none(id IN chain[1..-1] WHERE id IN $a OR id IN $b)
RETURN chain ORDER BY rarity, chain LIMIT $k
