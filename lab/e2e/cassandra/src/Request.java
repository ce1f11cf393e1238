package standin;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Serializable;
import java.util.ArrayList;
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

    /** A list in the body, which is empty if it was left out. */
    static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(item -> texts.add(item.asText()));
        return texts;
    }
}
