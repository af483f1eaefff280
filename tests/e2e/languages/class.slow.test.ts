import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describeWith, describeWithSandbox, findProgram } from '../../support/needs';
import { EXAMPLES, grade } from '../grade/support';
import { MAC_PROGRAM, type Tree, writeTree } from './support';

// Each client starts an attempt, finds the id of its one game, and wins it with the move d.
const CLASS: Record<string, Tree> = {
  python: {
    'lab 3/client.py': readFileSync(path.join(EXAMPLES, 'python/client.py'), 'utf8').replace(
      /(?<=DEFAULT_ASSIGNMENT = )../,
      '"quiz"',
    ),
    'lab 3/sams_bot.py': `from api import post
game = post('/v1/assignments/quiz/attempts', {})['games'][0]['gameId']
post(f'/v1/games/{game}/moves', {'moves': 'd'})`,
    'lab 3/api.py': `import json, os, urllib.request as http
def post(route, body):
    headers = {'Authorization': 'Bearer ' + os.environ['GRIDREF_TOKEN']}
    return json.load(http.urlopen(http.Request(os.environ['GRIDREF_URL'] + route, json.dumps(body).encode(), headers)))`,
    'lab 3/test_api.py': 'import api\nif __name__ == "__main__": print("passed")',
  },
  javascript: {
    'package.json': '{ "type": "module" }',
    'src/play.js': `import post from './api.cjs';
const { games } = await post('/v1/assignments/quiz/attempts', {});
await post('/v1/games/' + games[0].gameId + '/moves', { moves: 'd' });`,
    'src/api.cjs': `const headers = { authorization: 'Bearer ' + process.env.GRIDREF_TOKEN };
module.exports = async (route, body) =>
  (await fetch(process.env.GRIDREF_URL + route, { method: 'POST', headers, body: JSON.stringify(body) })).json();`,
  },
  java: {
    'src/nz/lab/Robot.java': `package nz.lab;
public class Robot {
  public static void main(String[] args) throws Exception {
    String game = Api.post("/v1/assignments/quiz/attempts", "{}").split("gameId\\":\\"")[1].split("\\"")[0];
    Api.post("/v1/games/" + game + "/moves", keys.Keys.RIGHT);
  }
}`,
    'src/nz/lab/Api.java': `package nz.lab;
class Api {
  static String post(String route, String body) throws Exception {
    var request = new java.net.URL(System.getenv("GRIDREF_URL") + route).openConnection();
    request.setRequestProperty("Authorization", "Bearer " + System.getenv("GRIDREF_TOKEN"));
    request.setRequestProperty("Content-Type", "application/json");
    request.setDoOutput(true);
    request.getOutputStream().write(body.getBytes());
    return new String(request.getInputStream().readAllBytes());
  }
}`,
    'src/nz/lab/RobotTest.java':
      'import org.junit.Test;\nclass RobotTest { public static void main(String[] a) { new Robot(); } }',
    'lib/Keys.java':
      'package keys; public class Keys { public static String RIGHT = "{\\"moves\\":\\"d\\"}"; }',
  },
  c: { 'kim.c': curlClient(), 'kim*': MAC_PROGRAM },
  'c++': {
    'main.cpp': `#include <string>\n${curlClient().replace('"{}"', 'std::string("{}").c_str()')}`,
    'tests.cpp': 'int main() {}',
  },
  make: {
    Makefile: 'walker: walker.o\n\tcc -o $@ $^ -lcurl\nwalker.o: CFLAGS = -DKEY=\\"d\\"\n',
    'walker.c': curlClient().replace('\\"d\\"', '\\"" KEY "\\"'),
    'walker.o': MAC_PROGRAM,
  },
  rust: {
    'Cargo.toml': '[package]\nname = "crab"\nversion = "0.1.0"\nedition = "2021"\n',
    'target/release/crab*': MAC_PROGRAM,
    'src/main.rs': `mod api;
fn main() {
    let attempt = api::post("/v1/assignments/quiz/attempts", "{}");
    let game = attempt.split("gameId\\":\\"").nth(1).unwrap().split('"').next().unwrap();
    api::post(&format!("/v1/games/{game}/moves"), r#"{"moves":"d"}"#);
}`,
    'src/api.rs': `use std::{env::var, io::{Read, Write}, net::TcpStream};
pub fn post(route: &str, body: &str) -> String {
    let (url, token, mut answer) = (var("GRIDREF_URL").unwrap(), var("GRIDREF_TOKEN").unwrap(), String::new());
    let mut server = TcpStream::connect(&url["http://".len()..]).unwrap();
    write!(server, "POST {route} HTTP/1.0\\r\\nAuthorization: Bearer {token}\\r\\nContent-Length: {}\\r\\n\\r\\n{body}", body.len()).unwrap();
    server.read_to_string(&mut answer).unwrap();
    answer
}`,
  },
  'c#': {
    'Bot.csproj': '<Project Sdk="Microsoft.NET.Sdk" />',
    'Program.cs': `class Program {
  static void Main() {
    var attempt = Api.Post("/v1/assignments/quiz/attempts", "{}");
    var game = attempt.Substring(attempt.IndexOf("gameId")).Split('"')[2];
    Api.Post("/v1/games/" + game + "/moves", "{\\"moves\\":\\"d\\"}");
  }
}`,
    'Http.cs': `using static System.Environment;
static class Api {
  public static string Post(string route, string body) {
    var web = new System.Net.WebClient();
    web.Headers["Authorization"] = "Bearer " + GetEnvironmentVariable("GRIDREF_TOKEN");
    return web.UploadString(GetEnvironmentVariable("GRIDREF_URL") + route, body);
  }
}`,
  },
};

/** It is both C and C++. */
function curlClient() {
  return `#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
static char answer[9999];
static void post(const char *route, const char *body) {
  char url[200];
  sprintf(url, "%s%s", getenv("GRIDREF_URL"), route);
  FILE *out = fmemopen(answer, sizeof answer, "w");
  CURL *curl = curl_easy_init();
  curl_easy_setopt(curl, CURLOPT_URL, url);
  curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, getenv("GRIDREF_TOKEN"));
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, out);
  curl_easy_perform(curl);
  fclose(out);
}
int main(void) {
  char route[200];
  post("/v1/assignments/quiz/attempts", "{}");
  sprintf(route, "/v1/games/%s/moves", strtok(strstr(answer, "gameId") + strlen("gameId\\":\\""), "\\""));
  post(route, "{\\"moves\\":\\"d\\"}");
}`;
}

const TOOLS = ['python3', 'javac', 'c++', 'curl-config', 'make', 'cargo'];
const hasTools = TOOLS.every((tool) => findProgram(tool)) && findProgram('dotnet', 'mcs');

describeWithSandbox('a class that mixes languages', () => {
  describeWith(`${TOOLS.join(', ')}, and dotnet or mcs`, hasTools)('with no command', () => {
    test('gets full marks, and no flag', async () => {
      const files = Object.entries(CLASS).flatMap(([student, tree]) =>
        Object.entries(tree).map(([name, content]) => [`${student}/${name}`, content]),
      );
      const submissions = writeTree(Object.fromEntries(files));
      const lib = path.join(submissions, 'java/lib');
      spawnSync('sh', ['-c', 'javac -d . Keys.java && jar cf keys.jar keys && rm -r keys'], { cwd: lib });
      rmSync(path.join(lib, 'Keys.java'));

      const { stdout, stderr } = await grade({
        assignment: { tasks: [{ id: 'near', type: 'solve', points: 10, level: 'starter/1' }] },
        flags: ['--each', submissions, '--sandbox'],
        command: [],
      });
      const rows = stdout.trim().split(/\r?\n/).slice(1);
      expect({ rows: rows.sort(), stderr }).toEqual({
        rows: Object.keys(CLASS)
          .map((student) => `${student},10,10,10,`)
          .sort(),
        stderr: expect.stringContaining('Marked 8 of 8'),
      });
    }, 600_000);
  });
});
