"""Swagger UI from this host alone. FastAPI's own page starts it with an inline script."""

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from starlette.staticfiles import StaticFiles

_PAGE = """<!doctype html>
<html lang="en">
<title>pairbench API</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/docs/static/favicon.png">
<link rel="stylesheet" href="/docs/static/swagger-ui.css">
<div id="page"></div>
<script src="/docs/static/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
# Without `validatorUrl`, the page has another host check the schema.
_START = 'SwaggerUIBundle({url: "/openapi.json", dom_id: "#page", validatorUrl: null});'


def add_docs_page(app: FastAPI) -> None:
    app.add_route("/docs", lambda _: HTMLResponse(_PAGE))
    app.add_route("/docs/start.js", lambda _: Response(_START, media_type="text/javascript"))
    app.mount("/docs/static", StaticFiles(packages=[("fastapi_offline", "static")]))
