"""Neo4j's Cypher, rewritten so that kglite gives Neo4j's answer, or refused.

kglite reads much the same language but differs silently in many details. So a query is parsed
here, the kinds of its values are worked out, and kglite gets only forms that are known to agree.
"""
