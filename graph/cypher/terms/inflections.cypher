MATCH (inflection:Inflection)
RETURN inflection.form AS form, inflection.pos AS pos, inflection.bases AS bases
