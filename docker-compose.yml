# Neo4j for `kg --neo4j bolt://localhost:7687`. Start it with:
#   NEO4J_PASSWORD=... docker compose up -d
# The volume keeps the password of its first start.
services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more}"
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    volumes:
      - neo4j-data:/data
    restart: unless-stopped

volumes:
  neo4j-data:
