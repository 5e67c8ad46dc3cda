"""Maps from KEGG's REST service. Its terms forbid shipping them, so each user fetches their own."""

import os
from pathlib import Path

import requests
from platformdirs import user_cache_path
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from kgbuild.errors import KgError

_SERVICE = "https://rest.kegg.jp"
_SECONDS = 30


def cache_file(map_id: str) -> Path:
    return user_cache_path("kg", appauthor=False) / "kegg" / f"{map_id}.xml"


def fetch_kgml(map_id: str) -> bytes:
    service = os.environ.get("KG_KEGG_URL", _SERVICE).rstrip("/")
    # KEGG blocks more than three calls a second. The waits here are 0 and 1 s.
    retries = Retry(total=2, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
    by_hand = f"or save {_SERVICE}/get/{map_id}/kgml and name that file"
    try:
        with requests.Session() as session:
            session.mount(service, HTTPAdapter(max_retries=retries))
            reply = session.get(f"{service}/get/{map_id}/kgml", timeout=_SECONDS)
    except requests.RequestException as error:
        raise KgError(f"cannot reach KEGG; try again later, {by_hand}") from error
    if reply.status_code == requests.codes.not_found:
        raise KgError("KEGG has no such pathway")
    if not reply.ok:
        raise KgError(f"KEGG refused with status {reply.status_code}; try again later, {by_hand}")
    return reply.content
