// Credentials that their own shape gives away, wherever they stand.
import type { Candidate, SecretRule } from '../rule.ts';
import { isStandIn } from '../values.ts';
import { isWordy } from '../words.ts';

const isReal = ({ value }: Candidate): boolean => !isStandIn(value) && !/^[a-z_.-]+$/.test(value);

/** For a prefix that also turns up inside words and base64. `\n` and `%3D` end in a letter, but in no word. */
function standsAlone(candidate: Candidate): boolean {
  const before = candidate.text.slice(Math.max(0, candidate.start - 30), candidate.start);
  const isInsideWord = /[A-Za-z\d]$/.test(before) && !/\\[nrt]$|%[\dA-F]{2}$|\[[\d;]{0,12}[mK]$/.test(before);
  const isInsideBlob = /^[\w+/-]{30}$/.test(before) && /[A-Z]/.test(before) && !isWordy(before);
  return !isInsideWord && !isInsideBlob && isReal(candidate);
}

/** For a prefix that a name could have too. */
const isNoName = (candidate: Candidate): boolean => standsAlone(candidate) && !isWordy(candidate.value);

/** `sample` is the rule's example. */
function token(label: string, anchors: string, pattern: RegExp, sample: string, when = isReal): SecretRule {
  return { label, anchors: anchors.split(' '), cue: 'pattern', pattern, when, examples: [`try «${sample}» now`] };
}

const HEX_PAIRS = Array.from('0123456789abcdef', (digit) => `SK${digit}`).join(' ');

// biome-ignore format: one row for each shape
export const VENDOR_TOKENS: readonly SecretRule[] = [
  // Code hosts and registries
  token('github-token', 'ghp_ gho_ ghu_ ghs_ ghr_', /gh[pousr]_[A-Za-z\d]{20}\w*/, 'ghp_{a36}'),
  token('github-token', 'github_pat_', /github_pat_\w{22,}/, 'github_pat_{a22}_{a59}'),
  token('gitlab-token', 'glpat- glrt- gldt- glptt- glcbt- glft- gloas- glagent- glsoat- glimt-', /gl[a-z]{2,5}-[\w-]{20,}(?:\.[a-z\d]{2}\.[a-z\d]{9})?/, 'glpat-{w20}'),
  token('atlassian-token', 'ATATT3 ATCTT3 ATBB', /AT(?:[AC]TT3[\w=-]{40,}|BB\w{28,})/, 'ATATT3{w180}={u8}', standsAlone),
  token('npm-token', 'npm_', /npm_[A-Za-z\d]{36,}/, 'npm_{a36}'),
  token('pypi-token', 'pypi-Ag', /pypi-Ag[\w-]{40,}/, 'pypi-Ag{w150}'),
  token('rubygems-token', 'rubygems_', /rubygems_[\da-f]{48}/, 'rubygems_{h48}'),
  token('nuget-key', 'oy2', /oy2[a-z\d]{43}\b/, 'oy2{l43}', standsAlone),
  token('docker-token', 'dckr_', /dckr_[po]at_[\w-]{20,}/, 'dckr_pat_{w27}'),
  token('jfrog-token', 'AKCp cmVmdGtu', /(?:AKCp|cmVmdGtu)[A-Za-z\d]{50,}/, 'AKCp{a69}', standsAlone),

  // Model providers
  token('anthropic-key', 'sk-ant-', /sk-ant-[a-z]{2,8}\d\d-[\w-]{20,}/, 'sk-ant-api03-{w95}'),
  token('openrouter-key', 'sk-or-', /sk-or-v\d-[\da-f]{32,}/, 'sk-or-v1-{h64}'),
  token('openai-key', 'sk-proj- sk-svcacct- sk-admin-', /sk-[a-z]{4,7}-[\w-]{32,}/, 'sk-proj-{w156}', isNoName),
  token('api-key', 'sk-', /sk-(?:[a-z]{2,8}-)?[A-Za-z\d]{20}[\w-]*/, 'sk-{a48}', isNoName),
  token('groq-key', 'gsk_', /gsk_[A-Za-z\d]{40,}/, 'gsk_{a52}'),
  token('xai-key', 'xai-', /xai-[A-Za-z\d]{60,}/, 'xai-{a80}'),
  token('perplexity-key', 'pplx-', /pplx-[A-Za-z\d]{40,}/, 'pplx-{a48}'),
  token('cerebras-key', 'csk-', /csk-[a-z\d]{40,}/, 'csk-{l48}'),
  token('nvidia-key', 'nvapi-', /nvapi-[\w-]{50,}/, 'nvapi-{w64}'),
  token('replicate-token', 'r8_', /r8_[A-Za-z\d]{36,}/, 'r8_{a37}', standsAlone),
  token('hugging-face-token', 'hf_ api_org_', /(?:hf|api_org)_[A-Za-z\d]{34,}/, 'hf_{a34}', isNoName),
  token('langsmith-key', 'lsv2_', /lsv2_(?:pt|sk)_[\da-f]{32}_[\da-f]{10}/, 'lsv2_pt_{h32}_{h10}'),
  token('pinecone-key', 'pcsk_', /pcsk_\w{50,}/, 'pcsk_{a6}_{a63}'),
  token('tavily-key', 'tvly-', /tvly-(?:dev-|prod-)?[A-Za-z\d]{24}[\w-]*/, 'tvly-dev-{a32}'),
  token('firecrawl-key', 'fc-', /fc-[\da-f]{32}\b/, 'fc-{h32}', standsAlone),

  // Clouds and hosting
  token('aws-access-key', 'AKIA ASIA ABIA ACCA', /A(?:[KSB]I|CC)A[A-Z\d]{16}(?![A-Za-z\d+/])/, 'AKIA{u16}', standsAlone),
  token('aws-bedrock-key', 'ABSKQmVk bedrock-api-key-', /(?:ABSKQmVk|bedrock-api-key-)[A-Za-z\d+/=]{60,}/, 'ABSKQmVk{b120}'),
  token('google-api-key', 'AIza', /AIza[\w-]{35}(?![\w+/])/, 'AIza{w35}', standsAlone),
  token('google-oauth-secret', 'GOCSPX-', /GOCSPX-[\w-]{24,}/, 'GOCSPX-{w28}'),
  token('google-oauth-token', 'ya29.', /ya29\.(?:[a-z]\.)?[\w-]{30,}/, 'ya29.{w160}'),
  token('google-oauth-token', '1//0', /1\/\/0[\w-]{60,}(?![\w+/-])/, '1//0{w100}', standsAlone),
  token('alibaba-access-key', 'LTAI', /LTAI[A-Za-z\d]{16,20}(?![\w+/])/, 'LTAI5t{a18}', standsAlone),
  token('digitalocean-token', 'dop_v1_ doo_v1_ dor_v1_', /do[por]_v1_[\da-f]{64}/, 'dop_v1_{h64}'),
  token('heroku-key', 'HRKU-', /HRKU-[\w-]{32,}/, 'HRKU-{w60}'),
  token('fly-token', 'fo1_ fm1a_ fm1r_ fm2_', /f(?:o1|m1[ar]|m2)_[\w+/=-]{40,}/, 'fm2_{b120}', isNoName),
  token('netlify-token', 'nfp_', /nfp_[A-Za-z\d]{36,}/, 'nfp_{a36}'),
  token('render-key', 'rnd_', /rnd_[A-Za-z\d]{28,}/, 'rnd_{a28}', isNoName),
  token('vercel-token', 'vercel_blob_rw_ vcp_ vck_', /(?:vercel_blob_rw_\w{30,}|vc[pk]_[A-Za-z\d]{40,})/, 'vercel_blob_rw_{a16}_{a30}'),
  token('supabase-token', 'sbp_ sb_secret_', /sb(?:p_(?:oauth_|v0_)?[\da-f]{40}|_secret_[\w-]{24,})/, 'sbp_{h40}'),
  token('neon-credential', 'npg_ napi_', /(?:npg_[A-Za-z\d]{12}\b|napi_[a-z\d]{60,})/, 'npg_4{a11}', standsAlone),
  token('planetscale-token', 'pscale_', /pscale_(?:tkn|pw|oauth)_[\w=-]{32,}/, 'pscale_pw_{w43}'),
  token('databricks-token', 'dapi', /dapi[\da-f]{32}(?:-\d)?/, 'dapi{h32}'),
  token('tailscale-key', 'tskey-', /tskey-[a-z]{3,8}-[A-Za-z\d]{8,20}-[A-Za-z\d]{16,}/, 'tskey-auth-{a12}-{a32}'),
  token('pulumi-token', 'pul-', /pul-[\da-f]{40}/, 'pul-{h40}'),

  // Secret stores
  token('vault-token', 'hvs. hvb. hvr.', /hv[sbr]\.[\w-]{24,}/, 'hvs.{w95}', isNoName),
  token('doppler-token', 'dp.', /dp\.(?:pt|st|sa|ct|scim|audit)\.(?:[\w-]{2,35}\.)?[A-Za-z\d]{40,}/, 'dp.st.dev.{a43}'),
  token('1password-token', 'ops_eyJ', /ops_eyJ[\w+/=-]{60,}/, 'ops_eyJ{b250}'),
  token('age-key', 'AGE-SECRET-KEY-1', /AGE-SECRET-KEY-1[A-Z\d]{50,}/, 'AGE-SECRET-KEY-1{u58}'),

  // Payments and shops
  token('stripe-key', 'sk_live_ sk_test_ rk_live_ rk_test_', /[sr]k_(?:live|test)_[A-Za-z\d]{16,}/, 'sk_live_{a99}'),
  token('webhook-secret', 'whsec_', /whsec_[A-Za-z\d+/=]{24,}/, 'whsec_{a32}'),
  token('square-token', 'sq0atp- sq0csp-', /sq0(?:atp|csp)-[\w-]{22,}/, 'sq0csp-{w43}'),
  token('shopify-token', 'shpat_ shpca_ shppa_ shpss_', /shp[a-z]{2}_[\da-fA-F]{32}/, 'shpat_{h32}'),

  // Messages and mail
  token('slack-token', 'xox xapp-', /(?:xox[abcdeprs]|xapp)(?:\.xox[bp])?-\d[A-Za-z\d-]{18,}/, 'xoxb-{d13}-{d13}-{a24}'),
  token('sendgrid-key', 'SG.', /SG\.[\w-]{22}\.[\w-]{43}/, 'SG.{w22}.{w43}'),
  token('mailgun-key', 'key-', /key-[\da-f]{32}\b/, 'key-{h32}', (found) => standsAlone(found) && found.text[found.start - 1] !== '-'),
  token('brevo-key', 'xkeysib- xsmtpsib-', /x(?:key|smtp)sib-[\da-f]{64}-[A-Za-z\d]{16}/, 'xkeysib-{h64}-{a16}'),
  token('resend-key', 're_', /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}\b/, 're_{a8}_{a24}', isNoName),
  token('twilio-key', HEX_PAIRS, /SK[\da-f]{32}\b/, 'SK{h32}', standsAlone),

  // Tools of work
  token('linear-key', 'lin_api_ lin_oauth_', /lin_(?:api|oauth)_[A-Za-z\d]{32,}/, 'lin_api_{a40}'),
  token('notion-token', 'ntn_ secret_', /(?:ntn_[A-Za-z\d]{40,}|secret_[A-Za-z\d]{43}\b)/, 'ntn_{d11}{a35}', isNoName),
  token('figma-token', 'figd_', /figd_[\w-]{36,}/, 'figd_{w40}'),
  token('airtable-token', 'pat', /pat[A-Za-z\d]{14}\.[\da-f]{64}/, 'pat{a14}.{h64}'),
  token('hubspot-token', 'pat-na pat-eu', /pat-(?:na|eu)\d-[\da-f-]{36}/, 'pat-na1-{h8}-{h4}-{h4}-{h4}-{h12}'),
  token('postman-key', 'PMAK-', /PMAK-[\da-f]{24}-[\da-f]{34}/, 'PMAK-{h24}-{h34}'),
  token('sentry-token', 'sntrys_ sntryu_', /sntry[su]_[\w+/=]{40,}/, 'sntryu_{h64}'),
  token('grafana-token', 'glsa_ glc_', /gl(?:sa_\w{41}|c_[A-Za-z\d+/=]{32,})/, 'glsa_{a32}_{h8}'),
  token('new-relic-key', 'NRAK- NRII-', /NR(?:AK|II)-[\w-]{27,}/, 'NRAK-{u27}'),
  token('posthog-key', 'phx_', /phx_[A-Za-z\d]{40,}/, 'phx_{a47}'),
  token('sonar-token', 'squ_ sqp_ sqa_', /sq[upa]_[\da-f]{40}/, 'squ_{h40}'),
  token('circleci-token', 'CCIPAT_ CCIPRJ_', /CCIP(?:AT|RJ)_\w{50,}/, 'CCIPAT_{a22}_{h40}'),
  token('buildkite-token', 'bkua_', /bkua_[\da-f]{40}/, 'bkua_{h40}'),
  token('mapbox-token', 'sk.eyJ', /sk\.eyJ[\w-]{20,500}\.[\w-]{20,}/, 'sk.eyJ{w60}.{w22}'),
];

/** Tokens whose mark is not at their start. */
export const INFIX_TOKENS: readonly SecretRule[] = [
  {
    label: 'telegram-token',
    anchors: [':AA'],
    cue: 'pattern',
    pattern: /(?<=\d{8}):(?<secret>AA[\w-]{32,})/,
    examples: ['/bot7{d9}:«AA{w33}»/getMe'],
  },
  {
    label: 'azure-secret',
    anchors: ['7Q~', '8Q~'],
    cue: 'pattern',
    pattern: /(?<=[\w~.-]{3})[78]Q~[\w~.-]{31,34}/,
    pieces: ({ start, end }) => [[start - 3, end]],
    examples: ['with «{a3}8Q~{w34}» now'],
  },
  {
    label: 'terraform-token',
    anchors: ['.atlasv1.'],
    cue: 'pattern',
    pattern: /(?<=\w{14})\.atlasv1\.[\w=-]{60,}/,
    pieces: ({ start, end }) => [[start - 14, end]],
    examples: ['«{a14}.atlasv1.{a67}»'],
  },
  {
    label: 'mailchimp-key',
    anchors: ['-us'],
    cue: 'pattern',
    pattern: /(?<=\b[\da-f]{32})-us\d{1,2}\b/,
    pieces: ({ start, end }) => [[start - 32, end]],
    examples: ['with «{h32}-us14» now'],
  },
];
