"""Scripts that rebuild the committed data files. Run each as `python -m conquest_infra.data_build.NAME`."""
