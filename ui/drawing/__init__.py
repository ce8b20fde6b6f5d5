"""Pictures of the graph, laid out here and drawn as SVG that follows the theme."""
