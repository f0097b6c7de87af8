"""Everything that imports Streamlit: the shell, the player, and the widgets that lessons share."""
