import { takeSecretFromAddress } from '@/components/probe/secret';

// Next runs this file before the router, or anything else, reads the address.
takeSecretFromAddress();
addEventListener('popstate', takeSecretFromAddress);
