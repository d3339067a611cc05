// An extension that runs what ../driver.ts sends: a line of JSON for each call and each answer.

const { connect } = require("node:net");
const { createInterface } = require("node:readline");
const vscode = require("vscode");

exports.activate = () => {
  const socket = connect(process.env.DRIVER_SOCKET);
  createInterface({ input: socket }).on("line", async (line) => {
    const { id, source, argument } = JSON.parse(line);
    const answer = { id };
    try {
      answer.value = await new Function(`return ${source}`)()(vscode, argument);
    } catch (error) {
      answer.error = String(error);
    }
    socket.write(`${JSON.stringify(answer)}\n`);
  });
};
