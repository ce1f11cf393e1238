package standin;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

record Request(Route route, Map<String, List<String>> query, String body) implements Serializable {
    /** Empty if it was left out. */
    String parameter(String name) {
        return parameters(name).stream().findFirst().orElse("");
    }

    List<String> parameters(String name) {
        return query.getOrDefault(name, List.of());
    }
}
