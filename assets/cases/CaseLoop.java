package gridref;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a Java program once for each request, in this JVM. loop.ts describes the protocol. Its arguments are the
 * program's class path and main class. Each run has a class loader of its own, so static fields start afresh.
 */
public final class CaseLoop {
  private static final File FOLDER = new File(System.getenv("GRIDREF_FOLDER"));
  private static final ThreadGroup THREADS = new ThreadGroup("main");
  private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

  private static PrintStream output;
  private static PrintStream errors;
  private static volatile boolean hasExited;
  private static volatile int status;

  public static void main(String[] args) throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String place : args[0].split(File.pathSeparator)) classPath.add(new File(place).toURI().toURL());
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    PrintStream replies = System.out;
    PrintStream ownErrors = System.err;
    Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> error.printStackTrace(ownErrors));
    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    while (true) {
      replies.print("gridref-ended " + (status & 255) + "\n");
      replies.flush();
      String request = requests.readLine();
      if (request == null) return;
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      Thread.setDefaultUncaughtExceptionHandler(null);
      try (Loader loader = new Loader(classPath);
          InputStream input = new FileInputStream(new File(FOLDER, "input"))) {
        System.setIn(new BufferedInputStream(input));
        System.setOut(output = new PrintStream(new FileOutputStream(new File(FOLDER, "output"), true)));
        System.setErr(errors = new PrintStream(new FileOutputStream(new File(FOLDER, "errors"), true)));
        run(loader, args[1], argumentsIn(request));
      }
    }
  }

  /** What a program calls in place of System.exit. Whatever it does afterwards, it can print no more. */
  public static synchronized void exit(int code) {
    if (!hasExited) status = code;
    output.close();
    errors.close();
    hasExited = true;
    throw new Error("System.exit");
  }

  /** What a program calls in place of Thread.sleep. A pause for the player's sake changes nothing that is marked. */
  public static void sleep(long milliseconds) {
    Thread.yield();
  }

  private static String[] argumentsIn(String request) {
    String[] words = request.split(",", -1);
    String[] args = new String[words.length - 1];
    for (int i = 0; i < args.length; i++) {
      byte[] bytes = new byte[words[i + 1].length() / 2];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) Integer.parseInt(words[i + 1].substring(2 * at, 2 * at + 2), 16);
      }
      args[i] = new String(bytes, StandardCharsets.UTF_8);
    }
    return args;
  }

  private static void run(Loader loader, String mainClass, String[] args) throws InterruptedException {
    status = 0;
    hasExited = false;
    Thread main = new Thread(THREADS, () -> callMain(loader, mainClass, args), "main");
    main.setContextClassLoader(loader);
    main.start();
    for (Thread busy = main; busy != null && !hasExited; busy = busyThread()) busy.join(10);
    main.join(100);
    output.close();
    errors.close();
    // No thread can be stopped, and one that is left could disturb the next case.
    if (THREADS.activeCount() > 0) Runtime.getRuntime().halt(status);
  }

  /** A thread that a JVM would wait for. */
  private static Thread busyThread() {
    Thread[] threads = new Thread[THREADS.activeCount() + 16];
    return Arrays.stream(threads, 0, THREADS.enumerate(threads)).filter(one -> !one.isDaemon()).findAny().orElse(null);
  }

  private static void callMain(Loader loader, String mainClass, String[] args) {
    try {
      Method main = loader.loadClass(mainClass).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) args);
    } catch (Throwable thrown) {
      if (hasExited) return;
      status = 1;
      errors.print("Exception in thread \"main\" ");
      (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace(errors);
    }
  }

  private static final class Loader extends URLClassLoader {
    Loader(List<URL> classPath) {
      super(classPath.toArray(new URL[0]), ClassLoader.getSystemClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!CLASSES.containsKey(name)) {
        try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
          if (file == null) throw new ClassNotFoundException(name);
          CLASSES.put(name, withStandIns(file.readAllBytes()));
        } catch (IOException error) {
          throw new ClassNotFoundException(name, error);
        }
      }
      byte[] bytes = CLASSES.get(name);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  /** By its tag, the length of a class file's constant (JVM specification, 4.4). Tag 1, a text, gives its own. */
  private static final int[] CONSTANT_BYTES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
  private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
  private static final List<String> REPLACED = Arrays.asList("java/lang/System.exit(I)V", "java/lang/Thread.sleep(J)V");

  /** Points a class's calls at `exit` and `sleep`. A security manager could catch an exit only until Java 23. */
  private static byte[] withStandIns(byte[] bytes) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    int count = file.getChar(8);
    int[] starts = new int[count];
    String[] texts = new String[count];
    int end = 10;
    for (int i = 1; i < count; i++) {
      starts[i] = end;
      int tag = bytes[end];
      int length = tag == TEXT ? file.getChar(end + 1) : 0;
      texts[i] = new String(bytes, end + 3, length, StandardCharsets.UTF_8);
      end += CONSTANT_BYTES[tag] + length;
      if (tag == LONG || tag == DOUBLE) i++;
    }
    for (int start : starts) {
      if (bytes[start] != METHOD) continue;
      String owner = texts[file.getChar(starts[file.getChar(start + 1)] + 1)];
      int nameAndType = starts[file.getChar(start + 3)];
      String method = owner + "." + texts[file.getChar(nameAndType + 1)] + texts[file.getChar(nameAndType + 3)];
      if (REPLACED.contains(method)) file.putChar(start + 1, (char) (count + 1));
    }
    file.putChar(8, (char) (count + 2));
    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(patched);
    out.write(bytes, 0, end);
    out.writeByte(TEXT);
    out.writeUTF("gridref/CaseLoop");
    out.writeByte(CLASS);
    out.writeShort(count);
    out.write(bytes, end, bytes.length - end);
    return patched.toByteArray();
  }
}
