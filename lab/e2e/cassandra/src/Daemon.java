package standin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.apache.cassandra.service.CassandraDaemon;
import org.apache.cassandra.service.StorageService;

/** Cassandra, with the agent added where the real one hooks in: after joining the ring, before serving clients. */
final class Daemon extends CassandraDaemon {
    public static void main(String[] arguments) {
        new Daemon().activate();
    }

    @Override
    public void start() {
        try {
            if (StorageService.instance.isBootstrapMode()) {
                Files.createFile(Link.JOIN_FAILED);
            } else {
                Roles.disableDefault();
                Link.listen(Agent::answer);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        super.start();
    }
}
