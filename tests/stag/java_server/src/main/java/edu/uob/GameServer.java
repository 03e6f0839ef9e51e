// A correct STAG server in Java, for testing and timing `stag mark --java`. Like many students' servers,
// it keeps its players in static fields, so it is correct only if each game loads it afresh.
package edu.uob;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class GameServer {
    private static final List<String> BUILT_INS = List.of("look", "inv", "inventory", "get", "drop", "goto", "health");
    private static final int FULL_HEALTH = 3;
    private static final Map<String, String> LOCATIONS = new HashMap<>();
    private static final Map<String, Integer> HEALTH = new HashMap<>();

    private final World world;
    private final String start;
    /** Whose command is being handled, with ":" before the name, and where they are. */
    private String player;
    private String here;

    /** The marker must never call this. */
    public static void main(String[] args) {
        throw new IllegalStateException("main was run");
    }

    /** Loads a world. */
    public GameServer(File entitiesFile, File actionsFile) throws Exception {
        world = new World(entitiesFile, actionsFile);
        start = world.entities.keySet().iterator().next();
    }

    /** Carries out "name: command", and returns the reply. */
    public String handleCommand(String request) {
        String[] parts = request.split(":", 2);
        player = ":" + parts[0];
        here = LOCATIONS.computeIfAbsent(player, name -> start);
        HEALTH.putIfAbsent(player, FULL_HEALTH);
        String words = " " + parts[1].toLowerCase().replaceAll("[^a-z0-9_]+", " ") + " ";
        List<String> named = found(world.entities.keySet(), words);
        List<String> builtIns = found(BUILT_INS, words);
        List<World.Action> matches = new ArrayList<>(world.actions);
        matches.removeIf(action -> found(action.triggers(), words).isEmpty() || named.isEmpty()
            || !action.subjects().containsAll(named));
        if (builtIns.isEmpty()) {
            boolean isComposite = matches.stream().map(action -> found(action.triggers(), words)).distinct().count() > 1;
            matches.removeIf(action -> !canPerform(action));
            return matches.size() == 1 && !isComposite ? perform(matches.get(0)) : "No.";
        }
        return builtIns.size() == 1 && matches.isEmpty() ? builtIn(builtIns.get(0), named) : "No.";
    }

    /** The phrases that are among some words. */
    private static List<String> found(java.util.Collection<String> phrases, String words) {
        return phrases.stream().filter(phrase -> words.contains(" " + phrase + " ")).toList();
    }

    /** Carries out a built-in command. */
    private String builtIn(String command, List<String> named) {
        if (named.isEmpty()) {
            return switch (command) {
                case "look" -> look();
                case "inv", "inventory" -> contents(player);
                case "health" -> HEALTH.get(player).toString();
                default -> "No.";
            };
        }
        String name = named.get(0);
        String place = world.places.get(name);
        if (named.size() > 1) {
            return "No.";
        } else if (command.equals("get") && place.equals(here) && world.entities.get(name).kind().equals("artefacts")) {
            world.places.put(name, player);
        } else if (command.equals("drop") && place.equals(player)) {
            world.places.put(name, here);
        } else if (command.equals("goto") && world.paths.contains(new World.Path(here, name))) {
            LOCATIONS.put(player, name);
        }
        return "Hm.";
    }

    /** What is here, the ways out, and the other players. */
    private String look() {
        StringBuilder reply = new StringBuilder(contents(here));
        world.paths.stream().filter(path -> path.from().equals(here)).forEach(path -> reply.append("\n" + path.to()));
        LOCATIONS.forEach((other, place) -> reply.append(place.equals(here) && !other.equals(player) ? other : ""));
        return reply.toString();
    }

    /** The name and description of everything in a place. */
    private String contents(String place) {
        StringBuilder reply = new StringBuilder();
        world.entities.forEach((name, entity) -> {
            if (world.places.get(name).equals(place)) {
                reply.append(name + ": " + entity.description() + "\n");
            }
        });
        return reply.toString();
    }

    /** Whether every subject is available, and nobody else holds anything that the action moves. */
    private boolean canPerform(World.Action action) {
        List<String> moved = new ArrayList<>(action.consumed());
        moved.addAll(action.produced());
        return action.subjects().stream().map(world.places::get).allMatch(List.of(here, player)::contains)
            && moved.stream().map(name -> world.places.getOrDefault(name, ""))
                .noneMatch(place -> place.startsWith(":") && !place.equals(player));
    }

    /** Consumes and produces, and then sees whether the player has died. */
    private String perform(World.Action action) {
        action.consumed().forEach(name -> change(name, false));
        action.produced().forEach(name -> change(name, true));
        if (HEALTH.get(player) <= 0) {
            world.places.replaceAll((name, place) -> place.equals(player) ? here : place);
            LOCATIONS.put(player, start);
            HEALTH.put(player, FULL_HEALTH);
        }
        return "Done.";
    }

    /** Consumes or produces one entity, or health. */
    private void change(String name, boolean isProduced) {
        if (name.equals("health")) {
            HEALTH.put(player, Math.min(FULL_HEALTH, HEALTH.get(player) + (isProduced ? 1 : -1)));
        } else if (!world.entities.get(name).kind().equals("locations")) {
            world.places.put(name, isProduced ? here : "storeroom");
        } else if (isProduced) {
            world.paths.add(new World.Path(here, name));
        } else {
            world.paths.remove(new World.Path(here, name));
        }
    }
}
