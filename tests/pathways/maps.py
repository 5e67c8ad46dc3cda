"""A small map in KEGG's format, written for these tests."""


def entry(key, genes, x):
    names = " ".join(f"hsa:{gene}" for gene in genes)
    graphics = f'<graphics x="{x}" y="{key * 70 % 200}"/>'
    return f'<entry id="{key}" name="{names}" type="gene">{graphics}</entry>'


def relation(a, b, *subtypes):
    inner = "".join(f'<subtype name="{name}"/>' for name in subtypes)
    return f'<relation entry1="{a}" entry2="{b}" type="PPrel">{inner}</relation>'


def kgml(title="Toy"):
    parts = [
        entry(1, [207, 208, 10000], 0),  # AKT1, AKT2, AKT3
        entry(2, [572], 200),  # BAD
        entry(3, [7157], 400),  # TP53
        entry(4, [581], 600),  # BAX
        entry(5, [578], 800),  # BAK1
        entry(6, [572], 1000),  # BAD again
        entry(7, [836], 1200),  # CASP3
        '<entry id="8" type="group"><component id="4"/><component id="5"/></entry>',
        '<entry id="9" type="compound" name="cpd:C00076"/>',
        relation(1, 2, "inhibition"),
        relation(1, 6, "phosphorylation"),
        relation(3, 8, "expression"),
        relation(7, 2, "activation"),
        relation(9, 7, "activation"),
    ]
    return (
        '<?xml version="1.0"?><!DOCTYPE pathway SYSTEM "http://127.0.0.1:9/never-fetched.dtd">'
        f'<pathway name="path:hsa99999" org="hsa" title="{title}">{"".join(parts)}</pathway>'
    ).encode()
