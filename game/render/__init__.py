"""HTML, SVG and QR codes, made with no window."""
