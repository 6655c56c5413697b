// Starts `ptxcheck server`, which does all the work. The `pretext` language is PreTeXt Tools' own.

const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findProgram } = require("./find");

// Macros and settings are followed too, so that their unsaved text counts.
const DOCUMENTS = [
  { scheme: "file", language: "pretext" },
  { scheme: "file", pattern: "**/*.{ptx,xml,tex}" },
  { scheme: "file", pattern: "**/{ptxcheck.toml,ptxcheck-baseline.json}" },
];
const NOT_FOUND =
  "ptxcheck was not found. Install it in the project's .venv or on the PATH, or set ptxcheck.path." +
  " Then run “ptxcheck: Restart Server”.";

/** @type {LanguageClient | undefined} */
let client;
// Starts and stops take turns, so that two servers never run.
let turn = Promise.resolve();

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const outputChannel = vscode.window.createOutputChannel("ptxcheck", { log: true });
  const restart = () =>
    (turn = turn
      .then(stop)
      .then(() => start(outputChannel))
      .catch((error) => outputChannel.error(error)));
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("ptxcheck.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((e) => e.affectsConfiguration("ptxcheck") && restart()),
  );
  return restart();
}

/** @param {vscode.LogOutputChannel} outputChannel */
async function start(outputChannel) {
  // The manifest already keeps the extension off there, but a user's setting can overrule that.
  if (!vscode.workspace.isTrusted) return;
  const settings = vscode.workspace.getConfiguration("ptxcheck");
  const command = findProgram({
    setting: settings.get("path", ""),
    folders: await trustedFolders(),
    python: await selectedPython(),
    searchPath: process.env.PATH,
  });
  if (!command) {
    vscode.window.showWarningMessage(NOT_FOUND);
    return;
  }
  outputChannel.info(`Starting ${command}`);
  const shared = [process.env.PTXCHECK_ALLOW_INCLUDE ?? "", ...settings.get("allowInclude", [])];
  const env = { ...process.env, PTXCHECK_ALLOW_INCLUDE: shared.join(path.delimiter) };
  const server = { command, args: ["server"], options: { env } };
  client = new LanguageClient("ptxcheck", server, { documentSelector: DOCUMENTS, outputChannel });
  await client.start();
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.stop();
}

/** The workspace's folders, then its projects. Never the folder of a file opened from elsewhere. */
async function trustedFolders() {
  const manifests = await vscode.workspace.findFiles("**/project.ptx", "**/{node_modules,.*}/**", 20);
  return [
    ...(vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
    ...manifests.map((manifest) => path.dirname(manifest.fsPath)).sort(),
  ];
}

/** @returns {Promise<string | undefined>} */
async function selectedPython() {
  try {
    const python = await vscode.extensions.getExtension("ms-python.python")?.activate();
    return python?.environments.getActiveEnvironmentPath().path;
  } catch {
    return undefined;
  }
}

module.exports = { activate, deactivate: () => turn.then(stop) };
