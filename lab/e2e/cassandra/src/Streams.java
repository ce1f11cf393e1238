package standin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.cassandra.streaming.StreamManager;
import org.apache.cassandra.streaming.management.StreamStateCompositeData;

/** The node's open streams, by plan and peer. */
final class Streams {
    static Response list() {
        ObjectNode answer = Response.wrapper();
        ArrayNode plans = answer.putArray("entity");
        for (var data : StreamManager.instance.getCurrentStreams()) {
            var plan = StreamStateCompositeData.fromCompositeData(data);
            ArrayNode peers = plans.addObject().putArray(plan.planId.toString());
            plan.sessions.forEach(session -> peers.addObject()
                    .put("PEER", session.peer.toString())
                    .put("STREAM_OPERATION", plan.streamOperation.getDescription())
                    .put("TOTAL_FILES_RECEIVED", Long.toString(session.getTotalFilesReceived()))
                    .put("TOTAL_FILES_SENT", Long.toString(session.getTotalFilesSent()))
                    .put("TOTAL_FILES_TO_RECEIVE", Long.toString(session.getTotalFilesToReceive()))
                    .put("TOTAL_FILES_TO_SEND", Long.toString(session.getTotalFilesToSend()))
                    .put("TOTAL_SIZE_RECEIVED", Long.toString(session.getTotalSizeReceived()))
                    .put("TOTAL_SIZE_SENT", Long.toString(session.getTotalSizeSent()))
                    .put("TOTAL_SIZE_TO_RECEIVE", Long.toString(session.getTotalSizeToReceive()))
                    .put("TOTAL_SIZE_TO_SEND", Long.toString(session.getTotalSizeToSend()))
                    .put("USING_CONNECTION", session.connecting.toString()));
        }
        return Response.json(answer);
    }
}
