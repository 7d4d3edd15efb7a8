import { describe, expect, test } from 'vitest';
import { a2aClient, SKILL_NAMES } from '../../support/agents';

const rpc = (method, params) => ({ jsonrpc: '2.0', id: 7, method, params });
const message = (fields) =>
  rpc('SendMessage', { message: { messageId: 'm', role: 'ROLE_USER', parts: [{ text: 'Hull' }], ...fields } });

export function a2aSuite(context) {
  const post = (body, options) => context.app.request('/a2a', { body, ...options });

  describe('A2A', () => {
    test('the card names the public URL whatever the request says, and revalidates', async () => {
      const path = '/.well-known/agent-card.json';
      const { body, headers } = await context.app.request(path, {
        key: null,
        headers: { 'x-forwarded-host': 'elsewhere.example' },
      });
      expect(body.supportedInterfaces).toEqual([
        { url: `${context.app.url}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
      ]);
      expect((await context.app.request(path, { headers: { 'if-none-match': headers.get('etag') } })).status).toBe(304);
    });

    test('plain text is read as a place name, and the reply says so', async () => {
      const reply = await (await a2aClient(context.app)).send([{ text: 'Whitehorse' }]);
      expect(reply.role).toBe('ROLE_AGENT');
      expect(reply.parts[0].text).toMatch(/read as a place name/);
      expect(reply.parts[1].data[0].name).toBe('Whitehorse');
    });

    test.each([[{ skill: 'teleport' }], [{ query: 'Hull' }]])('%j fails with the list of skills', async (data) => {
      const reply = await (await a2aClient(context.app)).send([{ data }]);
      expect(reply.metadata).toEqual({ isError: true });
      expect(reply.parts).toMatchObject([{ text: expect.stringContaining(SKILL_NAMES.join(', ')) }]);
    });

    test('arguments are understood as models send them', async () => {
      const { call } = await a2aClient(context.app);
      const plain = await call('geocode_nearby', { categories: ['cafe'], near: [-85, 54], limit: 1 });
      expect(
        await call('geocode_nearby', { categories: 'cafe', near: { lat: '54', lon: -85 }, limit: '1', radius: null }),
      ).toEqual(plain);
      expect(plain.result).toHaveLength(1);
    });

    test.each([
      ['bad JSON', '{', -32700],
      ['a batch', [message()], -32600],
      ['no jsonrpc field', { id: 1, method: 'SendMessage' }, -32600],
      ['an unknown method', rpc('Dance'), -32601],
      ['no parts', message({ parts: [] }), -32602],
      ['no role', message({ role: undefined }), -32602],
      ['a task', rpc('GetTask', { id: 't' }), -32001],
      ['a message for a task', message({ taskId: 't' }), -32001],
      ['push notifications', rpc('CreateTaskPushNotificationConfig', {}), -32003],
      ['streaming', rpc('SendStreamingMessage', {}), -32004],
      ['a file', message({ parts: [{ raw: 'AA==', mediaType: 'image/png' }] }), -32005],
      ['a link to a file', message({ parts: [{ url: 'https://files.example/a.csv' }] }), -32005],
      ['a part with two contents', message({ parts: [{ text: 'Hull', data: {} }] }), -32602],
      ['an object for an id', { ...rpc('ListTasks'), id: {} }, -32600],
      ['cancelling', rpc('CancelTask', { id: 't' }), -32001],
      ['a number for a task id', rpc('GetTask', { id: 7 }), -32602],
      ['no task id', rpc('GetTask', {}), -32602],
      ['an empty task id', rpc('CancelTask', { id: '' }), -32602],
      ['a page of no tasks', rpc('ListTasks', { pageSize: 0 }), -32602],
      ['reading a push setting', rpc('GetTaskPushNotificationConfig', {}), -32003],
      ['deleting a push setting', rpc('DeleteTaskPushNotificationConfig', {}), -32003],
      ['listing push settings', rpc('ListTaskPushNotificationConfigs', {}), -32003],
      [
        'a message that asks for a push',
        rpc('SendMessage', {
          ...message().params,
          configuration: { taskPushNotificationConfig: { url: 'https://hook.example' } },
        }),
        -32003,
      ],
      ['subscribing', rpc('SubscribeToTask', { id: 't' }), -32004],
      ['the extended card', rpc('GetExtendedAgentCard'), -32004],
      ['a method of 0.3', rpc('message/send', {}), -32009],
    ])('%s is a JSON-RPC error with HTTP 200', async (_, body, code) => {
      expect(await post(body)).toMatchObject({ status: 200, body: { jsonrpc: '2.0', error: { code } } });
    });

    test('the context id is echoed, at /a2a/ too, and another version is refused', async () => {
      const { body } = await context.app.request('/a2a/', { body: message({ contextId: 'ours' }) });
      expect(body).toMatchObject({ id: 7, result: { message: { contextId: 'ours' } } });
      expect((await post(message(), { headers: { 'a2a-version': '0.3' } })).body.error.code).toBe(-32009);
    });

    test('only the major and minor version count, in the header or the query', async () => {
      const code = async (options) => (await post(message(), options)).body.error?.code;
      for (const [version, expected] of [
        ['1.0', undefined],
        ['1.0.1', undefined],
        ['', undefined],
        ['1.1', -32009],
        ['2.0', -32009],
      ]) {
        expect([
          await code({ headers: { 'a2a-version': version } }),
          await code({ params: { 'A2A-Version': version } }),
        ]).toEqual([expected, expected]);
      }
      expect(await code({ headers: { 'content-type': 'text/plain' } })).toBe(-32005);
    });

    test('an error gives its reason and its fields, in a list', async () => {
      expect((await post(message({ messageId: '' }))).body.error.data).toEqual([
        { '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: 'INVALID_PARAMS', domain: 'a2a-protocol.org' },
        {
          '@type': 'type.googleapis.com/google.rpc.BadRequest',
          fieldViolations: [{ field: 'message.messageId', description: expect.any(String) }],
        },
      ]);
    });

    test('there are no tasks to list, a notification gets no answer, and nulls and unknown fields are ignored', async () => {
      expect((await post(rpc('ListTasks'))).body.result).toEqual({
        tasks: [],
        nextPageToken: '',
        pageSize: 50,
        totalSize: 0,
      });
      expect(await post({ ...message(), id: undefined })).toMatchObject({ status: 204, body: '' });
      const parts = [{ text: null, data: { skill: 'geocode_search', q: 'Iqaluit', lang: 'iu' }, colour: 'red' }];
      expect((await post(message({ parts, taskId: null }))).body.result.message.parts[1].data[0].name).toBe('ᐃᖃᓗᐃᑦ');
    });

    test('a key in the query is not accepted', async () => {
      expect((await post(message(), { key: null, params: { key: context.app.key } })).status).toBe(401);
    });
  });
}
