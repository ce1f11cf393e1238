package standin;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The node's jobs, which a restart of Cassandra forgets. */
final class Jobs {
    private static final Map<String, Job> KNOWN = new ConcurrentHashMap<>();
    private static final ExecutorService QUEUE = Executors.newSingleThreadExecutor();

    interface Work {
        void run() throws Exception;
    }

    static Response submit(String type, Work work) {
        Job job = new Job(type);
        String id = UUID.randomUUID().toString();
        remember(id, job);
        QUEUE.execute(() -> {
            try {
                work.run();
                job.complete();
            } catch (Exception | AssertionError e) {
                job.fail(e.toString());
            }
        });
        return Response.text(202, id);
    }

    static void remember(String id, Job job) {
        KNOWN.put(id, job);
    }

    static Response describe(Request request) {
        String id = request.parameters("job_id").get(0);
        Job job = KNOWN.get(id);
        return job == null ? new Response(404, Response.JSON, "{}") : job.describe(id);
    }
}
