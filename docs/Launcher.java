// Serves a submission's GameServer on any port, so that `stag mark` can mark it.
// Usage: java -cp CLASSES Launcher CLASS ENTITIES ACTIONS PORT

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class Launcher {
    /** Answers one request on each connection. An exception ends the program, which the marker reports as a crash. */
    public static void main(String[] args) throws Exception {
        Class<?> type = Class.forName(args[0]);
        Object game = type.getConstructor(File.class, File.class).newInstance(new File(args[1]), new File(args[2]));
        Method handleCommand = type.getMethod("handleCommand", String.class);
        try (ServerSocket listener = new ServerSocket(Integer.parseInt(args[3]), 0, InetAddress.getLoopbackAddress())) {
            while (true) {
                try (Socket socket = listener.accept()) {
                    String request = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
                    if (request != null) {
                        Object reply = handleCommand.invoke(game, request);
                        socket.getOutputStream().write((reply + "\n\004\n").getBytes(UTF_8));
                    }
                }
            }
        }
    }
}
