"""All that imports Streamlit, apart from the pages: controls, state, and the bridge to the player."""
