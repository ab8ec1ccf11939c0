"""Static Plotly figures, as plain dictionaries, and the colours and axes that all figures share."""
