"""`Figure`, its panels and charts, and the JavaScript that draws them. No Streamlit."""
