package standin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The record of work that outlasts the call that asked for it. */
final class Job {
    private final ObjectNode record = Response.MAPPER.createObjectNode();
    private final ArrayNode changes = record.putArray("status_changes");

    /** Waiting, whether queued or running. */
    Job(String type) {
        record.put("type", type).put("status", "WAITING").put("submit_time", now()).put("end_time", "0");
        record.putNull("error");
    }

    synchronized void note(String status, String message) {
        changes.addObject().put("status", status).put("change_time", now()).put("message", message);
    }

    /** Also after a failure, which then shows only in the notes. */
    synchronized void complete() {
        record.put("status", "COMPLETED").put("end_time", now()).putNull("error");
    }

    synchronized void fail(String error) {
        record.put("status", "ERROR").put("end_time", now()).put("error", error);
    }

    synchronized Response describe(String id) {
        return Response.json(record.put("id", id));
    }

    private static String now() {
        return Long.toString(System.currentTimeMillis());
    }
}
