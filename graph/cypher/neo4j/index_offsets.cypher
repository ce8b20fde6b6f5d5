CREATE INDEX IF NOT EXISTS FOR (synset:Synset) ON (synset.offset)
