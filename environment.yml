# For conda, mamba and Binder: conda env create -f environment.yml
name: gametree
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # Binder takes one version, and ignores a range
  - anywidget>=0.9.18
  - charset-normalizer>=3.3
  - comm>=0.1.3
  - filelock>=3.16
  - fonttools>=4.50
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - lark>=1.2
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - networkx>=3.3
  - numpy>=1.26
  - pillow>=10.3
  - pygraphviz>=2
  - python-graphviz>=0.20
  - python-pptx>=1.0
  - tqdm>=4.66
  - traitlets>=5.7.1
  - typer>=0.16
  - typst-py>=0.15
  - chess>=1.11
  - pip
  - pip:
      - -e . # gametree itself; every library comes from conda-forge
