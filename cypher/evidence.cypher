// The sentences that link two proteins, in either direction.
// $a (protein): an entity id
// $b (protein): an entity id
MATCH (i:Interaction)
WHERE (i.source = $a AND i.target = $b) OR (i.source = $b AND i.target = $a)
MATCH (i)<-[s:STATES]-(v:Evidence)-[:FROM_DOC]->(d:Document)
MATCH (a:Entity {id: i.source})
MATCH (b:Entity {id: i.target})
RETURN a.id AS source, b.id AS target, a.name AS source_name, b.name AS target_name,
       i.kind AS kind, i.sign AS sign, s.status AS status, s.inferred AS inferred,
       v.confidence AS confidence, d.id AS document, d.title AS title, d.year AS year,
       v.sentence AS sentence, v.start_char AS start_char,
       v.trigger_start AS trigger_start, v.trigger_end AS trigger_end,
       s.source_start AS source_start, s.source_end AS source_end,
       s.target_start AS target_start, s.target_end AS target_end, v.id AS evidence
ORDER BY status, confidence DESC, document, start_char, evidence, source, target, source_start, target_start
