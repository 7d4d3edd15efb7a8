import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { AgentCard, generateAgentCardSignature, Message, Task } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';

export const CARD_PATH = '/.well-known/agent-card.json';

export function weatherCard(url, changes = {}) {
  return {
    name: 'Weather agent',
    description: 'Forecasts for tests',
    version: '2.0.0',
    provider: { organization: 'Example Weather', url: 'https://weather.example' },
    supportedInterfaces: [
      { url: 'localhost:1', protocolBinding: 'GRPC', protocolVersion: '1.0' },
      { url: `${url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
      { url: `${url}/rest`, protocolBinding: 'HTTP+JSON', protocolVersion: '1.0' },
    ],
    capabilities: { streaming: false },
    securitySchemes: { token: { apiKeySecurityScheme: { location: 'header', name: 'X-Weather-Token' } } },
    securityRequirements: [{ schemes: { token: { list: [] } } }],
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
    skills: [
      { id: 'alerts', name: 'Alerts', description: 'Warnings in force', tags: ['weather', 'alerts'] },
      { id: 'forecast', name: 'Forecast', description: 'Tomorrow', tags: ['Weather', 'forecast', 'canada'] },
    ],
    ...changes,
  };
}

/** It answers with a Message, or with a Task if the text is "task" and the state to end in. */
const executor = {
  async execute({ userMessage, taskId, contextId }, bus) {
    const [{ text }] = Message.toJSON(userMessage).parts;
    const [, state] = /^task (\w+)/.exec(text) ?? [];
    const parts = [{ text: `Snow in ${text}` }];
    const task = { id: taskId, contextId, status: { state }, artifacts: [{ artifactId: 'a', parts }] };
    const message = { messageId: randomUUID(), contextId, role: 'ROLE_AGENT', parts };
    bus.publish(state ? AgentEvent.task(Task.fromJSON(task)) : AgentEvent.message(Message.fromJSON(message)));
    bus.finished();
  },
  async cancelTask() {},
};

/**
 * An agent built on the official SDK, with a card that the SDK signs. `requests` records what it was sent, and
 * `intercept` may answer in its place.
 */
export async function startOtherAgent() {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const keySet = { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'weather-1' }] };
  const agent = {
    url,
    keySet,
    requests: [],
    intercept: undefined,
    async sign(card, jku = `${url}/keys`) {
      const sign = generateAgentCardSignature(privateKey, { alg: 'ES256', typ: 'JOSE', kid: 'weather-1', jku });
      return JSON.parse(JSON.stringify(await sign(card)));
    },
    async publish(changes) {
      agent.card = await agent.sign(weatherCard(url, changes));
    },
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  await agent.publish();

  const requestHandler = new DefaultRequestHandler(AgentCard.fromJSON(agent.card), new InMemoryTaskStore(), executor);
  const options = { requestHandler, userBuilder: UserBuilder.noAuthentication };
  app.use((request, response, next) => {
    const seen = { method: request.method, path: request.path, headers: request.headers };
    agent.requests.push(seen);
    response.on('finish', () => Object.assign(seen, { status: response.statusCode }));
    if (!agent.intercept?.(request, response)) next();
  });
  app.get('/keys', (_, response) => response.json(keySet));
  app.use(CARD_PATH, agentCardHandler({ agentCardProvider: async () => agent.card }));
  app.use('/rpc', jsonRpcHandler(options));
  app.use('/rest', restHandler(options));
  return agent;
}
