"""`conquest openapi`: prints the OpenAPI document."""

import typer

app = typer.Typer()


@app.command()
def openapi() -> None:
    """Print the API's OpenAPI document."""
    import json
    import os

    # Importing the routes loads the settings, so the required ones need placeholder values.
    from conquest.core.settings import Settings

    for name, field in Settings.model_fields.items():
        if field.is_required():
            os.environ.setdefault(name.upper(), "unused")

    from conquest_functions.openapi import build_openapi_document

    typer.echo(json.dumps(build_openapi_document(), indent=2))
