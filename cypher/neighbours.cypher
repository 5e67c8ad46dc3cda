// The interactions that a protein takes part in, at either end.
// $protein (protein): an entity id, such as 'uniprot:P04637'
MATCH (a:Entity)-[r:INFLUENCES]->(b:Entity)
WHERE a.id = $protein OR b.id = $protein
RETURN a.id AS source, b.id AS target, a.name AS source_name, b.name AS target_name,
       r.kind AS kind, r.sign AS sign, r.papers AS papers, r.denied AS denied,
       r.hedged AS hedged, r.belief AS belief, r.id AS id
ORDER BY papers DESC, belief DESC, id
