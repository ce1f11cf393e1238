package standin;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.cassandra.config.DatabaseDescriptor;
import org.apache.cassandra.cql3.QueryProcessor;
import org.apache.cassandra.db.ConsistencyLevel;
import org.apache.cassandra.exceptions.RequestExecutionException;
import org.apache.cassandra.service.StorageProxy;
import org.apache.cassandra.service.StorageService;
import org.apache.cassandra.utils.FBUtilities;
import org.slf4j.LoggerFactory;

/** Answers, inside Cassandra's process, the calls that need it. */
final class Agent {
    /** Fixed for a release of the management API. */
    private static final List<String> FEATURES = List.of(
            "async_sstable_tasks", "full_query_logging", "rebuild", "async_upgrade_sstable_task",
            "async_compaction_task", "async_scrub_task", "async_move_task", "async_gc_task",
            "reload_internode_truststore", "async_flush_task");

    /** One call at a time: with the real agent too, a slow one holds up the next. */
    static synchronized Response answer(Request request) {
        String release = FBUtilities.getReleaseVersionString();
        return switch (request.route()) {
            case READINESS -> readiness();
            case RELEASE -> Response.text(200, release);
            case LOCAL_DATACENTER -> Response.text(200, DatabaseDescriptor.getLocalDataCenter());
            case FEATURES -> features(release);
            case ENDPOINTS -> run(request, "getEndpointStates", Gossip::endpoints);
            case RELOAD_SEEDS -> run(request, "reloadSeeds", Gossip::reloadSeeds);
            case SCHEMA_VERSIONS -> run(request, "getSchemaVersions", Agent::schemaVersions);
            case DRAIN -> run(request, "drain", Agent::drain);
            case LIST_ROLES -> run(request, "listRoles", Roles::list);
            case CREATE_ROLE -> run(request, "createRole", () -> Roles.create(request));
            case DROP_ROLE -> run(request, "dropRole", () -> Roles.drop(request));
            case LIST_KEYSPACES -> run(request, "getKeyspaces", () -> Keyspaces.list(request));
            case REPLICATION -> run(request, "getReplication", () -> Keyspaces.replication(request));
            case CREATE_KEYSPACE -> run(request, "createKeyspace", () -> Keyspaces.create(request));
            case ALTER_KEYSPACE -> run(request, "alterKeyspace", () -> Keyspaces.alter(request));
            case TOKEN_RANGES -> run(request, "getRangeToEndpointMap", () -> Topology.ranges(request));
            case JOB -> run(request, "getJobStatus", () -> Jobs.describe(request));
            case DECOMMISSION -> run(request, "decommission", () -> Topology.decommission(request));
            case REBUILD -> run(request, "rebuild", () -> Topology.rebuild(request));
            case STREAMS -> run(request, "getStreamInfo", Streams::list);
            case CLEANUP -> run(request, "forceKeyspaceCleanup", () -> Topology.cleanup(request));
            case REPAIR_V1 -> run(request, "repair", () -> Repairs.startV1(request));
            case REPAIR_V2 -> run(request, "repair", () -> Repairs.startV2(request));
            case ABORT_REPAIRS -> run(request, "stopAllRepairs", Repairs::abortAll);
            case LIST_SNAPSHOTS -> run(request, "getSnapshotDetails", () -> Snapshots.list(request));
            case TAKE_SNAPSHOT -> run(request, "takeSnapshot", () -> Snapshots.take(request));
            case CLEAR_SNAPSHOTS -> run(request, "clearSnapshots", () -> Snapshots.clear(request));
            case START, CONFIGURE, STOP, PID, LIVENESS -> throw new IllegalArgumentException("the server answers this");
        };
    }

    /** The cause of a failure is only in Cassandra's log, as with the real agent. */
    private static Response run(Request request, String name, Callable<Response> operation) {
        try {
            return operation.call();
        } catch (Exception | AssertionError e) {
            LoggerFactory.getLogger(Agent.class).error("{} failed", name, e);
            return request.route().failure("Failed to execute method NodeOps." + name);
        }
    }

    /** Reads as a client would, which on a decommissioned node ends in a timeout. */
    private static Response readiness() {
        try {
            var local = QueryProcessor.process("SELECT bootstrapped FROM system.local", ConsistencyLevel.ONE).one();
            return local.getString("bootstrapped").equals("COMPLETED") ? Response.OK : Response.empty(500);
        } catch (RequestExecutionException e) {
            return Route.READINESS.failure(e.getMessage());
        }
    }

    private static Response features(String release) {
        return Response.json(Map.of("cassandra_version", release, "mgmt_version", "", "features", FEATURES));
    }

    private static Response schemaVersions() {
        return Response.json(StorageProxy.describeSchemaVersions(false));
    }

    private static Response drain() throws Exception {
        StorageService.instance.drain();
        return Response.OK;
    }
}
