"""The sizes past which input is refused. docs/limits.md lists them.

Each is read when it is needed, so a program can set one: `limits.MOST_SENSES = 500`.
"""

# Terms
LONGEST_TERM = 200
"""Characters in a term or a search."""
MOST_SUBSUMED_TERMS = 10_000
"""Terms whose common subsumer is asked for."""
MOST_CHAINS = 100
"""Chains that are asked for between two terms."""
MOST_MATRIX_TERMS = 20_000
"""Terms in a matrix, which then takes 3.2 GB."""
MOST_LABELS = 50_000
"""Distinct labels that are linked together."""
MOST_LABEL_ROWS = 1_000_000
"""Rows in a table of labels, repeats included. All are held until the senses are chosen."""
MOST_GROUPS = 200
"""Groups that a tree of labels is cut into."""

# Tables and texts
LONGEST_TABLE_LINE = 1_000_000
"""Characters in a line or a cell of a table."""
MOST_COLUMNS = 2_000
"""Columns in a file of pairs."""
MOST_WORKBOOK_BYTES = 100_000_000
"""Bytes in a workbook's file."""
MOST_UNPACKED_WORKBOOK_BYTES = 1_000_000_000
"""Bytes in a workbook once it is unpacked."""
MOST_SHEET_CELLS = 20_000_000
"""Cells from A1 to a sheet's last filled row and column. The empty ones take memory too."""
MOST_WRITTEN_CELLS = 5_000_000
"""Cells in an xlsx file that is written, since it is made in memory."""
MOST_TEXT_BYTES = 100_000_000
"""Bytes, unpacked, in a text or a document that is read whole."""

# Corpora
WIDEST_WINDOW = 100
"""Words on each side of a window."""
LONGEST_CONTEXT = 5_000
"""Words in a sentence or paragraph that is the context. Its pairs grow with the square."""

# Disambiguation
LONGEST_GOLD_SENTENCE = 2_000
"""Words in a sentence of an evaluation's XML."""
MOST_TOKEN_WORDS = 5
"""Words in one of the tokens that a caller gives, such as a multi-word entry."""
MOST_SENSES = 200
"""Senses, seeds or clusters of a word."""

# Roles
LONGEST_ROLES_TEXT = 100_000
"""Characters of running text. The parser's memory grows with what it reads at once."""
LONGEST_ROLES_SENTENCE = 10_000
"""Characters in a sentence that is given alone."""
MOST_ROLES_TOKENS = 500
"""Tokens in a sentence that is labelled. The time grows with the square."""
DEEPEST_TREE = 200
"""Levels of brackets in a Penn tree."""

# Cypher
LONGEST_QUERY = 200_000
"""Characters in a query."""
DEEPEST_PARAMETER = 32
"""Levels of lists and maps in a query's parameter."""

# Wordnets
LONGEST_ID = 1_000
"""Characters in an id or a lemma."""
DEEPEST_TAXONOMY = 40
"""Levels in the taxonomy. The queries climb no further."""
MOST_ROUTES = 20_000
"""Routes from one synset to all its ancestors. A pair's query follows every one."""
MOST_DATABASE_BYTES = 1_000_000_000
"""Bytes in one of a wordnet's database files."""
LONGEST_GLOSS = 10_000
"""Characters in a gloss of a database file. Finding its examples can take quadratic time."""
MOST_LMF_BYTES = 2_000_000_000
"""Bytes of XML in one WN-LMF file, unpacked."""
MOST_LMF_EXPANSION = 200
"""How many times its own size a compressed WN-LMF file may unpack to, once past 50 MB."""
LONGEST_LMF_PIECE = 1_000_000
"""Characters, roughly, in one text, tag or comment of a WN-LMF file."""
MOST_RELATION_TYPES = 1_000
"""Relation types that a WN-LMF file or a taxonomy coins for itself."""
MOST_CONCEPTS = 1_000_000
"""Concepts in a taxonomy, or rows in its table."""
MOST_TAXONOMY_BYTES = 500_000_000
"""Bytes, unpacked, in one file of a taxonomy."""

# The explorer
MOST_PAGE_MATRIX_TERMS = 2_000
"""Terms in a matrix on the Score page."""
LONGEST_PAGE_DISAMBIGUATION = 20_000
"""Characters in a text on the Disambiguate page."""
LONGEST_PAGE_ROLES = 5_000
"""Characters in a text on the Roles page, where each verb repeats its sentence."""
MOST_PAGE_STEPS = 60
"""Steps in one graph on the Explore page."""
LONGEST_PAGE_ABSENCE = 12
"""Hours after a visitor's last action for which their work is kept."""
MOST_PAGE_VALUES = 1_000
"""Fields, uploads and long texts that are kept for one visitor."""
MOST_PAGE_VISITOR_BYTES = 400_000_000
"""Bytes of one visitor's texts and uploads that outlast a reload."""
MOST_PAGE_SAVED_BYTES = 1_000_000_000
"""Bytes of all visitors' texts and uploads that outlast a reload."""
MOST_PAGE_VISITORS = 200
"""Visitors whose work outlasts a reload."""
