const assert = require("node:assert/strict");
const fs = require("node:fs");
const Module = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { findProgram } = require("./find");

/** A new folder with an empty program at each of these paths. */
function folderWith(t, ...programs) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "ptxcheck-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const file of programs.map((name) => path.join(folder, name))) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, "", { mode: 0o755 });
  }
  return folder;
}

/** The command lines that the extension starts, in a stand-in for VS Code. */
async function started(t, workspace) {
  const commands = [];
  const nothing = () => {};
  const standIns = {
    vscode: {
      commands: { registerCommand: nothing },
      extensions: { getExtension: nothing },
      window: {
        createOutputChannel: () => ({ info: nothing, error: assert.ifError }),
        showWarningMessage: nothing,
      },
      workspace: {
        findFiles: async () => [],
        getConfiguration: () => ({ get: (_, fallback) => fallback }),
        onDidChangeConfiguration: nothing,
        onDidGrantWorkspaceTrust: nothing,
        ...workspace,
      },
    },
    "vscode-languageclient/node": {
      LanguageClient: function (_, { command, args }) {
        this.start = () => commands.push([command, ...args]);
      },
    },
  };
  const load = Module._load;
  t.mock.method(Module, "_load", (name, ...rest) => standIns[name] ?? load(name, ...rest));
  delete require.cache[require.resolve("./extension")];
  await require("./extension").activate({ subscriptions: [] });
  t.mock.restoreAll();
  return commands;
}

test("the project's environment comes first, then the selected Python's, then the PATH", (t) => {
  const programs = ["notes/.venv/bin", "notes/venv/bin", "conda/bin", "usr/bin"];
  const top = folderWith(t, ...programs.map((folder) => `${folder}/ptxcheck`));
  const places = {
    setting: "",
    folders: [top, `${top}/notes`],
    python: `${top}/conda/bin/python`,
    searchPath: `${top}/none:${top}/usr/bin`,
  };
  for (const folder of programs) {
    assert.equal(findProgram(places), `${top}/${folder}/ptxcheck`);
    fs.chmodSync(`${top}/${folder}/ptxcheck`, 0o644);
  }
  assert.equal(findProgram(places), undefined);
});

test("the setting alone decides", (t) => {
  const top = folderWith(t, ".venv/bin/ptxcheck", "tools/check");
  const find = (setting) => findProgram({ setting, folders: [top], searchPath: `${top}/tools` });
  for (const setting of [`${top}/tools/check`, "tools/check", "${workspaceFolder}/tools/check", "check"]) {
    assert.equal(find(setting), `${top}/tools/check`);
  }
  assert.equal(find("tools/mistyped"), undefined);
});

test("nothing is found by way of the working folder", (t) => {
  process.chdir(folderWith(t, "ptxcheck", "bin/ptxcheck", ".venv/bin/ptxcheck"));
  for (const setting of ["", "ptxcheck", "bin/ptxcheck"]) {
    assert.equal(findProgram({ setting, folders: [], python: "python", searchPath: ":.:bin" }), undefined);
  }
  process.chdir(__dirname);
});

test("the server starts only in a trusted workspace", async (t) => {
  const top = folderWith(t, ".venv/bin/ptxcheck");
  const workspaceFolders = [{ uri: { fsPath: top } }];
  assert.deepEqual(await started(t, { workspaceFolders, isTrusted: false }), []);
  assert.deepEqual(await started(t, { workspaceFolders, isTrusted: true }), [
    [`${top}/.venv/bin/ptxcheck`, "server"],
  ]);
});
