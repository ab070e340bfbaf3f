"""The server's web pages: `/healthz`, `/metrics` and `/admin`, on threads of their own."""
