// Every interaction, best supported first.
MATCH (a:Entity)-[r:INFLUENCES]->(b:Entity)
RETURN a.id AS source, b.id AS target, a.name AS source_name, b.name AS target_name,
       r.kind AS kind, r.sign AS sign, r.papers AS papers, r.denied AS denied,
       r.hedged AS hedged, r.belief AS belief, r.id AS id
ORDER BY papers DESC, belief DESC, id
