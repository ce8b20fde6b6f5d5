"""One Neo4j for many small graphs, which load far quicker than a server starts."""

import neo4j

import sensegraph


class SharedServer:
    """Neo4j Community has one database, so the graphs take turns in it."""

    def __init__(self, server):
        self.server = server
        self._name = self._lexicon = None

    def run(self, statement):
        """Runs a statement as another user of the server would, and returns its rows."""
        auth = "neo4j", self.server.password
        with neo4j.GraphDatabase.driver(
            self.server.uri, auth=auth, telemetry_disabled=True
        ) as driver:
            return [record.data() for record in driver.execute_query(statement).records]

    def emptied(self):
        """Deletes every node, and returns the server."""
        self.close()
        self.run("MATCH (n) DETACH DELETE n")
        return self.server

    def holding(self, name, load):
        """Returns the lexicon of a graph. `load(uri)` is called unless the server holds it now."""
        if name != self._name:
            load(self.emptied().uri)
            self._name, self._lexicon = name, sensegraph.open(neo4j=self.server.uri)
        return self._lexicon

    def close(self):
        if self._lexicon is not None:
            self._lexicon.close()
        self._name = self._lexicon = None
