// A solution of the HTTP lab that relies on If-Match alone. It uses HttpClient, or with the argument
// "connection" HttpURLConnection, which silently repeats a POST whose connection was closed.

import java.io.IOException;
import java.net.*;
import java.net.http.*;
import java.util.*;
import java.util.regex.*;

public class Client {
    static final HttpClient HTTP = HttpClient.newHttpClient();
    static boolean usesConnection;

    static class Answer {
        int status;
        String body = "", retryAfter;
    }

    public static void main(String[] args) throws Exception {
        usesConnection = List.of(args).contains("connection");
        String attempt = call("/v1/assignments/" + System.getenv("GRIDREF_ASSIGNMENT") + "/attempts", "{}", null);
        for (String id : all(attempt, "\"gameId\":\"([^\"]+)")) play("/v1/games/" + id);
        call("/v1/attempts/" + field(attempt, "id") + "/finish", "{}", null);
    }

    static void play(String path) throws Exception {
        List<String> route = new ArrayList<>();
        for (String query = ""; !query.equals("?cursor=null"); ) {
            String page = call(path + "/route" + query, null, null);
            route.addAll(all(page, "\"([wasd])\""));
            query = "?cursor=" + field(page, "next");
        }
        String game = call(path, null, null);
        while (field(game, "status").equals("playing")) {
            String move = "{\"moves\":\"" + route.get(Integer.parseInt(field(game, "turn"))) + "\"}";
            game = call(path + "/moves", move, "\"" + field(game, "version") + "\"");
            if (game == null) game = call(path, null, null);
        }
    }

    /** POSTs the body, or with none sends a GET. Gives null for a 412. */
    static String call(String path, String body, String ifMatch) throws Exception {
        Map<String, String> headers = new HashMap<>(Map.of("Authorization", "Bearer " + System.getenv("GRIDREF_TOKEN")));
        if (ifMatch != null) headers.put("If-Match", ifMatch);
        URI uri = URI.create(System.getenv("GRIDREF_URL") + path);
        for (int tries = 0; tries < 10; tries++) {
            try {
                Answer answer = usesConnection ? byConnection(uri, body, headers) : byClient(uri, body, headers);
                if (answer.status < 300) return answer.body;
                if (answer.status == 412) return null;
                if (answer.retryAfter != null) Thread.sleep(1000 * Long.parseLong(answer.retryAfter));
            } catch (IOException lost) {
                Thread.sleep(100);
            }
        }
        throw new IOException(path + " kept failing");
    }

    static Answer byClient(URI uri, String body, Map<String, String> headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri);
        headers.forEach(request::header);
        if (body != null) request.POST(HttpRequest.BodyPublishers.ofString(body));
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        Answer answer = new Answer();
        answer.status = response.statusCode();
        answer.body = response.body();
        answer.retryAfter = response.headers().firstValue("Retry-After").orElse(null);
        return answer;
    }

    static Answer byConnection(URI uri, String body, Map<String, String> headers) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
        headers.forEach(connection::setRequestProperty);
        connection.setDoOutput(body != null);
        if (body != null) connection.getOutputStream().write(body.getBytes());
        Answer answer = new Answer();
        answer.status = connection.getResponseCode();
        if (answer.status < 300) answer.body = new String(connection.getInputStream().readAllBytes());
        answer.retryAfter = connection.getHeaderField("Retry-After");
        return answer;
    }

    static String field(String json, String name) {
        return all(json, "\"" + name + "\":\"?([^\",}]*)").get(0);
    }

    static List<String> all(String text, String pattern) {
        List<String> found = new ArrayList<>();
        for (Matcher matcher = Pattern.compile(pattern).matcher(text); matcher.find(); ) found.add(matcher.group(1));
        return found;
    }
}
