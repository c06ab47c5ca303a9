// planner.py's agent on @a2a-js/sdk. CommonJS, so that NODE_PATH finds the packages.
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const express = require("express");
const { AgentCard, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } = require("@a2a-js/sdk");
const { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } = require("@a2a-js/sdk/server");
const { UserBuilder, agentCardHandler, jsonRpcHandler, restHandler } = require("@a2a-js/sdk/server/express");

const [binding, version, mode] = process.argv.slice(2);
const cities = new Map(); // by context
const waiting = new Map(); // by task

function report(bus, { taskId, contextId }, state, text) {
  const message = text && { messageId: randomUUID(), role: "ROLE_AGENT", taskId, contextId, parts: [{ text }] };
  const status = { state: `TASK_STATE_${state}`, message, timestamp: new Date().toISOString() };
  bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
}

const planner = {
  async execute(context, bus) {
    const { taskId, contextId, userMessage } = context;
    const text = userMessage.parts[0].content.value;
    const fresh = Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_SUBMITTED" } });
    bus.publish(AgentEvent.task(context.task ?? { ...fresh, history: [userMessage] }));
    if (context.task) {
      cities.set(contextId, text);
      report(bus, context, "WORKING");
      ["Go to ", text, " by tr", "ain."].forEach((chunk, n) => {
        const artifact = { artifactId: "plan", parts: [{ text: chunk }] };
        const update = { taskId, contextId, artifact, append: n > 0, lastChunk: n === 3 };
        bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(update)));
      });
      report(bus, context, "COMPLETED");
    } else if (text === "plan a trip") {
      report(bus, context, "WORKING", "Reading the map");
      await once(process.stdin, "data");
      report(bus, context, "INPUT_REQUIRED", "Which city?");
    } else if (text === "where was that?") {
      report(bus, context, "COMPLETED", `It was ${cities.get(contextId)}.`);
    } else {
      report(bus, context, "WORKING", "Waiting for a seat");
      await new Promise((release) => waiting.set(taskId, { context, release }));
    }
  },
  async cancelTask(taskId, bus) {
    const { context, release } = waiting.get(taskId);
    report(bus, context, "CANCELED");
    release();
    console.log("cancelled");
  },
};

const app = express();
const server = app.listen(0, "127.0.0.1", () => {
  const url = `http://127.0.0.1:${server.address().port}`;
  const card = AgentCard.fromJSON({
    name: "planner",
    description: "Plans trips",
    version: "1",
    capabilities: { streaming: mode === "streaming" },
    supportedInterfaces: [{ url: `${url}/a2a`, protocolBinding: binding, protocolVersion: version }],
  });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), planner);
  const legacyCompat = { enabled: version === "0.3" };
  const serve = binding === "JSONRPC" ? jsonRpcHandler : restHandler;
  app.use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler, legacyCompat }));
  app.use("/a2a", serve({ requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat }));
  console.log(url);
});
