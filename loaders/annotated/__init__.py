"""Reading corpora that are annotated with senses or semantic roles."""
