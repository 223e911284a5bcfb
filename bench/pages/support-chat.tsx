import { SupportChat } from 'deskhand/react';
import { createRoot } from 'react-dom/client';

const getToken = (): string => Reflect.get(window, 'token');

createRoot(document.body.appendChild(document.createElement('main'))).render(
  <SupportChat url={`${location.origin}/`} getToken={getToken} userId="customer" />,
);
