// Finding the ptxcheck program.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const IS_WINDOWS = process.platform === "win32";
const PROGRAM = IS_WINDOWS ? "ptxcheck.exe" : "ptxcheck";
const ENVIRONMENTS = [".venv", "venv"].map((name) => path.join(name, IS_WINDOWS ? "Scripts" : "bin"));

/**
 * The absolute path of the program to run, or undefined.
 *
 * A setting that names no program finds none, so that a slip in it cannot pick another version.
 *
 * @param {object} places
 * @param {string} places.setting A path, a bare name to look for on the PATH, or empty.
 * @param {string[]} places.folders Trusted folders. A relative setting starts from the first.
 * @param {string} [places.python] The interpreter that the user has selected.
 * @param {string} [places.searchPath] The PATH.
 */
function findProgram({ setting, folders, python, searchPath = "" }) {
  const onPath = (/** @type {string} */ name) =>
    searchPath.split(path.delimiter).map((folder) => path.join(folder, name));
  let candidates = [
    ...folders.flatMap((folder) => ENVIRONMENTS.map((name) => path.join(folder, name, PROGRAM))),
    // Conda on Windows keeps its programs one folder below the interpreter.
    ...["", "Scripts"].map((below) => path.join(path.dirname(python ?? ""), below, PROGRAM)),
    ...onPath(PROGRAM),
  ];
  if (setting) {
    const named = setting.replace(/^~(?=[\\/])/, os.homedir).replace("${workspaceFolder}", ".");
    const isBare = path.basename(named) === named;
    candidates = isBare ? onPath(named) : [named, path.join(folders[0] ?? "", named)];
  }
  // A relative path would start from the working folder, which nobody has vouched for.
  return candidates.find((file) => path.isAbsolute(file) && isProgram(file));
}

/** @param {string} file */
function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

module.exports = { findProgram };
