// title: Irregular forms
// description: The inflections of some words that no spelling rule gives.
// parameters: {"words": ["be", "go", "good", "mouse", "criterion"]}
MATCH (inflection:Inflection)
UNWIND inflection.bases AS base
WITH base, inflection WHERE base IN $words
RETURN base, inflection.pos AS pos, inflection.form AS form
ORDER BY base, pos, form
