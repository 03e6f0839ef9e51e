// Reads a world's two files. The DOT reader works only on files that are laid out like the course's.
package edu.uob;

import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class World {
    /** The kind is "locations", "artefacts", "furniture" or "characters". */
    record Entity(String description, String kind) {}

    record Action(List<String> triggers, List<String> subjects, List<String> consumed, List<String> produced) {}

    record Path(String from, String to) {}

    /** By name in lower case, in the file's order. */
    final Map<String, Entity> entities = new LinkedHashMap<>();
    /** The location that each entity is in, or ":" and the player who holds it. A location is in itself. */
    final Map<String, String> places = new LinkedHashMap<>();
    final Set<Path> paths = new HashSet<>();
    final List<Action> actions = new ArrayList<>();

    /** Reads both files. */
    World(File entitiesFile, File actionsFile) throws Exception {
        String kind = "";
        String location = "";
        for (String line : Files.readAllLines(entitiesFile.toPath())) {
            String[] words = line.trim().toLowerCase().split("[ ;]+");
            if (words[0].equals("subgraph")) {
                kind = words[1].startsWith("cluster") ? "locations" : words[1];
            } else if (line.contains("[description")) {
                location = kind.equals("locations") ? words[0] : location;
                entities.put(words[0], new Entity(line.split("\"")[1], kind));
                places.put(words[0], location);
            } else if (line.contains("->")) {
                paths.add(new Path(words[0], words[2]));
            }
        }
        NodeList list = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(actionsFile)
            .getElementsByTagName("action");
        for (int index = 0; index < list.getLength(); index++) {
            Element action = (Element) list.item(index);
            actions.add(new Action(items(action, "triggers"), items(action, "subjects"),
                items(action, "consumed"), items(action, "produced")));
        }
    }

    /** The text of each element in one section of an action. */
    private static List<String> items(Element action, String section) {
        NodeList list = ((Element) action.getElementsByTagName(section).item(0)).getElementsByTagName("*");
        List<String> items = new ArrayList<>();
        for (int index = 0; index < list.getLength(); index++) {
            items.add(list.item(index).getTextContent().toLowerCase());
        }
        return items;
    }
}
