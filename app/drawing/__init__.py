"""Pictures of a lexicon, laid out and drawn as SVG without Streamlit.

Each of `scene_picture`, `routes`, `sunburst` and `network` has a function `picture`:

    scene_picture.picture(Scene(lexicon, "dog.n.01")).svg()
"""
