"""Rebuilds the maps of Nations: `python -m conquest_infra.data_build.nations`, from the checkout's root."""
