const under = (type: string, subtypes: string[]): string[] => subtypes.map((subtype) => `${type}/${subtype}`);

/** The record types that become `metadata`. Each was seen in a real log or is persisted by Codex's rollout policy. */
export const BOOKKEEPING: ReadonlySet<string> = new Set([
  ...['state', 'world_state', 'retained_context', 'inter_agent_communication', 'inter_agent_communication_metadata'],
  ...under('response_item', ['additional_tools', 'ghost_snapshot', 'compaction', 'context_compaction']),
  // Events that repeat a response item or a `compacted` record
  ...under('event_msg', [
    'agent_message',
    'agent_reasoning',
    'agent_reasoning_raw_content',
    'collab_agent_spawn_end',
    'context_compacted',
    'image_generation_end',
    'mcp_tool_call_end',
    'web_search_end',
  ]),
  ...under('event_msg/item_completed', [
    'AgentMessage',
    'CollabAgentToolCall',
    'ContextCompaction',
    'DynamicToolCall',
    'HookPrompt',
    'ImageGeneration',
    'ImageView',
    'Reasoning',
    'WebSearch',
  ]),
  // State of the thread
  ...under('event_msg', [
    'sub_agent_activity',
    'thread_goal_updated',
    'thread_name_updated',
    'thread_settings_applied',
  ]),
  ...under('event_msg/item_completed', ['Extension', 'SubAgentActivity']),
]);
