"""Lines of text, HTML, SVG and QR codes, made with no window."""
