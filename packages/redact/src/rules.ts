import type { SecretRule } from './rule.ts';

export const RULES: readonly SecretRule[] = [
  { label: 'aws-access-key', anchors: ['AKIA', 'ASIA'], pattern: /\bA[KS]IA[A-Z0-9]{16}\b/ },
  { label: 'github-token', anchors: ['ghp_', 'gho_', 'ghu_', 'ghs_', 'github_pat_'], pattern: /g\w{2,9}_\w{36,}/ },
  { label: 'api-key', anchors: ['sk-'], pattern: /\bsk-[\w-]{32,}/ },
  { label: 'jwt', anchors: ['eyJ'], pattern: /\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,}/ },
  { label: 'url-password', anchors: ['://'], pattern: /:\/\/[^\s:/@]*:(?<secret>[^\s/@${]+)@/ },
  {
    label: 'secret',
    anchors: ['password', 'secret', 'token', 'api_key', 'apikey'],
    pattern: /(?:password|secret|token|api_?key)["']?[ ]?[=:][ ]?["']?(?<secret>(?=[a-z]{0,40}\d)[\w+/=!@^~-]{8,})/i,
  },
  { label: 'private-key', anchors: ['PRIVATE KEY'], pattern: /PRIVATE KEY[ A-Z]{0,6}-----\s(?<secret>[\w+/=\s]{40,})/ },
];
