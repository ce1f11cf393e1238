package standin;

import java.io.Serializable;
import java.util.Map;

record Request(Route route, Map<String, String> query, String body) implements Serializable {
    /** Empty if it was left out. */
    String parameter(String name) {
        return query.getOrDefault(name, "");
    }
}
