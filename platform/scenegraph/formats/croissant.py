"""Croissant metadata (mlcommons.org/croissant), by which dataset search engines and loaders read a release."""

from typing import Any

_TERMS = """citeAs column data dataType equivalentProperty examples extract field fileProperty fileObject fileSet
format includes isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated replace
samplingRate separator source subField transform"""
_CONTEXT: dict[str, Any] = {term: f"cr:{term}" for term in _TERMS.split()} | {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
}
_COLUMNS = {
    "image": ("sc:Text", "The image's name."),
    "width": ("sc:Integer", "In pixels of the upright image."),
    "height": ("sc:Integer", "In pixels of the upright image."),
    "split": ("sc:Text", "train, val or test."),
}


def croissant(about: dict[str, str], sha256: str) -> dict[str, Any]:
    """`about` has name, description, version, license, url, creator and datePublished."""
    fields = [
        {
            "@type": "cr:Field",
            "@id": f"images/{column}",
            "name": column,
            "description": description,
            "dataType": kind,
            "source": {"fileObject": {"@id": "images.jsonl"}, "extract": {"column": column}},
        }
        for column, (kind, description) in _COLUMNS.items()
    ]
    lines = {
        "@type": "cr:FileObject",
        "@id": "images.jsonl",
        "name": "images.jsonl",
        "description": "A line for each image, with its merged graph, and its sentences with their graphs.",
        "contentUrl": "images.jsonl",
        "encodingFormat": "application/jsonlines",
        "sha256": sha256,
    }
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        **about,
        "creator": {"@type": "sc:Organization", "name": about["creator"]},
        "citeAs": f"{about['creator']}. {about['name']}, version {about['version']}. {about['url']}",
        "distribution": [lines],
        "recordSet": [
            {
                "@type": "cr:RecordSet",
                "@id": "images",
                "name": "images",
                "key": {"@id": "images/image"},
                "field": fields,
            }
        ],
    }
