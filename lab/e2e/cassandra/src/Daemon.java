package standin;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.cassandra.service.CassandraDaemon;

/** Cassandra, with the agent added where the real one hooks in: after joining the ring, before serving clients. */
final class Daemon extends CassandraDaemon {
    public static void main(String[] arguments) {
        new Daemon().activate();
    }

    @Override
    public void start() {
        Roles.disableDefault();
        try {
            Link.listen(Agent::answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        super.start();
    }
}
