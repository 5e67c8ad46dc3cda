// The events that a protein is in, however deeply nested, with the papers that state them.
// $protein (protein): an entity id
MATCH (e:Event)-[:THEME|CAUSE*1..30]->(:Entity {id: $protein})
WITH DISTINCT e
MATCH (e)<-[:SUPPORTS]-(v:Evidence)-[:FROM_DOC]->(d:Document)
WITH e, d, max(CASE WHEN v.negated OR v.speculated THEN 0 ELSE 1 END) AS asserts,
     max(CASE WHEN v.negated THEN 1 ELSE 0 END) AS denies,
     max(CASE WHEN v.speculated AND NOT v.negated THEN 1 ELSE 0 END) AS hedges
RETURN e.text AS event, e.type AS type, sum(asserts) AS papers, sum(denies) AS denied,
       sum(hedges) AS hedged, e.id AS id
ORDER BY papers DESC, id
